package dev.slipway.contracts.state;

import dev.slipway.contracts.api.Action;
import dev.slipway.contracts.planning.RunSettings;
import java.util.List;
import java.util.Set;

/**
 * What a resume takes from the run that it carries on from.
 *
 * @param replaced the instances that it was asked to replace, and made anew
 * @param owed the replacements that {@code replace_triggered_by} called for and its rollout did not come to
 */
public record FailedRun(
        String stack,
        Action action,
        boolean autoApprove,
        RunSettings settings,
        Set<String> replaced,
        List<String> owed) {}
