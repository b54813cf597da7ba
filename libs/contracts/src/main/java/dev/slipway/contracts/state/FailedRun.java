package dev.slipway.contracts.state;

import dev.slipway.contracts.api.Action;
import dev.slipway.contracts.planning.RunSettings;
import java.util.Set;

/**
 * What a resume takes from the run that it carries on from.
 *
 * @param replaced the instances that it was asked to replace, and made anew
 */
public record FailedRun(String stack, Action action, boolean autoApprove, RunSettings settings, Set<String> replaced) {}
