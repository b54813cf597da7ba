package dev.slipway.contracts.work;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Steps that one executor runs in order, stopping at the first that does not succeed.
 *
 * @param secrets the texts to mask in output and errors
 * @param bundle holds the files that the steps name, if that is not the run's own
 * @param unreachableAdvice what to add to the error of a step that cannot reach its host
 */
public record BatchInput(
        List<Step> steps,
        List<String> secrets,
        @Nullable String bundle,
        @Nullable String unreachableAdvice) {
    public BatchInput(List<Step> steps, List<String> secrets, @Nullable String bundle) {
        this(steps, secrets, bundle, null);
    }

    /** With {@code continueOnFailure}, a failure does not stop the batch. {@code retries} follow a failure, never an interruption. */
    public record Step(String id, Duration timeout, int retries, boolean continueOnFailure, Work work) {}

    public Work work(String step) {
        return steps.stream()
                .filter(each -> each.id().equals(step))
                .findFirst()
                .orElseThrow()
                .work();
    }

    /** Whether any step works on the executor's own machine. */
    public boolean local() {
        return steps.stream().anyMatch(step -> step.work().local());
    }

    @Override
    public String toString() {
        return "BatchInput[" + steps.size() + " steps]";
    }
}
