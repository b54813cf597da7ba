package dev.slipway.contracts.work;

import java.time.Duration;
import java.util.List;

/**
 * Steps that one executor runs in order, stopping at the first that does not succeed.
 *
 * @param secrets the texts to mask in output and errors
 */
public record BatchInput(List<Step> steps, List<String> secrets) {
    /** With {@code continueOnFailure}, a failure does not stop the batch. */
    public record Step(String id, Duration timeout, boolean continueOnFailure, Work work) {}

    @Override
    public String toString() {
        return "BatchInput[" + steps.size() + " steps]";
    }
}
