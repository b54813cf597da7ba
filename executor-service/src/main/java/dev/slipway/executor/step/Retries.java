package dev.slipway.executor.step;

import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.control.Durations;
import dev.slipway.executor.control.StoppedException;
import dev.slipway.executor.control.Watch;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;

/** Runs a step again after a failure. The step's timeout covers all of its tries. */
public final class Retries {
    private static final long LONGEST_PAUSE_SECONDS = 30;

    /** What is done in each try. */
    public interface Action {
        StepResult run(StepContext context) throws InterruptedException;
    }

    private Retries() {}

    public static StepResult run(int retries, StepContext step, Action action) throws InterruptedException {
        if (retries == 0) {
            return action.run(step);
        }
        Watch watch = new Watch(step.cancellation(), step.deadline());
        Try current = Try.current(step);
        while (true) {
            StepResult result = action.run(current);
            ApiError error = result.error();
            int made = current.number() + 1;
            if (result.status() != StepStatus.FAILED
                    || error == null
                    || error.code().equals("timeout")) {
                return result;
            }
            if (made > retries) {
                return adding(result, error, "That was the last of " + made + " tries.");
            }
            try {
                watch.check();
                Duration pause = Duration.ofSeconds(Math.min(1L << Math.min(made - 1, 8), LONGEST_PAUSE_SECONDS));
                step.notice("Try " + made + " of " + (retries + 1) + " failed. " + error.message() + " Trying again in "
                        + Durations.text(pause) + ".");
                // Hosts that failed together, as on a busy mirror, should not come back together.
                long jitter = ThreadLocalRandom.current().nextLong(pause.toMillis() / 4);
                watch.pauseUntil(Instant.now().plus(pause).plusMillis(jitter));
                current = current.next(retries + 1);
                watch.await(step.whenStored(), Instant.MAX);
            } catch (StoppedException e) {
                return switch (e.reason()) {
                    case CANCEL -> StepResult.of(StepStatus.CANCELLED);
                    case TIMEOUT ->
                        adding(
                                result,
                                error,
                                "The timeout of " + Durations.text(step.timeout()) + " left no time for another try.");
                };
            }
        }
    }

    /** The journals of the tries that a step had begun when this output offset was stored. */
    static List<String> journals(String step, long storedOffset) {
        return IntStream.rangeClosed(0, Try.numberAt(storedOffset))
                .mapToObj(number -> Try.id(step, number))
                .toList();
    }

    private static StepResult adding(StepResult result, ApiError error, String sentence) {
        return result.withError(ApiError.of(error.code(), error.message() + " " + sentence));
    }
}
