package dev.slipway.planner.engine;

import dev.slipway.contracts.planning.BatchOutcome;
import dev.slipway.contracts.planning.Decisions;
import java.util.List;

/** Decides one phase of one run. Given the same snapshot and outcomes, it names the same steps. */
public interface Engine {
    /** What follows from these outcomes and all earlier ones. The first call also takes up the snapshot. */
    Decisions advance(List<BatchOutcome> outcomes);
}
