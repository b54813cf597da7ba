package dev.slipway.contracts.planning;

import dev.slipway.contracts.api.RunEvent;
import java.util.List;

/**
 * Consecutive events of a run.
 *
 * @param cursor where to read on
 * @param caughtUp nothing is stored after these
 * @param ended nothing ever will be
 */
public record EventPage(List<RunEvent> events, long cursor, boolean caughtUp, boolean ended) {}
