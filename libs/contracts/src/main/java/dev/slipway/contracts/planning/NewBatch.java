package dev.slipway.contracts.planning;

import dev.slipway.contracts.work.BatchInput;

/**
 * Steps whose dependencies have all succeeded.
 *
 * @param route batches with the same route go to the same executor, as a rule
 * @param address the instance that the batch concerns
 */
public record NewBatch(String id, String pool, String route, String address, BatchInput input, StateEffect effect) {
    /** Whether it works on the machine that it runs on, and so needs the run's one workspace. */
    public boolean local() {
        return input.local();
    }
}
