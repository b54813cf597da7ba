package dev.slipway.executor.cloud;

import dev.slipway.executor.control.Backoff;
import dev.slipway.executor.control.Durations;
import dev.slipway.executor.control.StoppedException;
import dev.slipway.executor.control.Watch;
import dev.slipway.executor.provider.ProviderException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Does one operation's waiting, on that operation's thread. A wait ends with a {@link ProviderException} when the run
 * is cancelled or time is up. It ends with a {@link CancellationException} when the executor must let go, and the
 * operation then leaves everything as it is for the next one.
 */
public final class Call {
    private static final Duration FIRST_POLL = Duration.ofMillis(200);
    private static final Duration SLOWEST_POLL = Duration.ofSeconds(5);
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final CompletableFuture<Void> cancellation;
    private final Duration limit;
    private final Instant deadline;
    private final Consumer<String> notices;
    private final Watch watch;

    public Call(CompletableFuture<Void> cancellation, Duration limit, Consumer<String> notices) {
        this.cancellation = cancellation;
        this.limit = limit;
        this.deadline = Instant.now().plus(limit);
        this.notices = notices;
        this.watch = new Watch(cancellation, deadline);
    }

    /** For work that no one step owns, such as a batch's request. Only time ends it. */
    public static Call detached(Duration limit) {
        return new Call(new CompletableFuture<>(), limit, text -> {});
    }

    /** A part of this operation that has less time. */
    public Call within(Duration shorter) {
        return Instant.now().plus(shorter).isBefore(deadline) ? new Call(cancellation, shorter, notices) : this;
    }

    /** For tidying up after this operation was cancelled or timed out. */
    public Call aftermath(Duration time) {
        if (Thread.currentThread().isInterrupted()) {
            throw letGo();
        }
        return new Call(new CompletableFuture<>(), time, notices);
    }

    /** Tells the user one line. */
    public void notice(String text) {
        notices.accept(text);
    }

    /** Throws if the operation must not go on. */
    public void check() {
        pause(Duration.ZERO, () -> "the cloud");
    }

    /** {@code subject} completes "waiting for", and is asked when it is needed, so it can say how things stand. */
    public void pause(Duration time, Supplier<String> subject) {
        waitFor(new CompletableFuture<>(), Instant.now().plus(time), subject);
    }

    /** Asks at once, and then less and less often, until there is an answer. The user hears of a long wait. */
    public <T> T await(Supplier<String> subject, Supplier<Optional<T>> probe) {
        Instant nextNotice = Instant.now().plus(PATIENCE);
        String noticed = "";
        Duration interval = FIRST_POLL;
        while (true) {
            Optional<T> answer = probe.get();
            if (answer.isPresent()) {
                return answer.get();
            }
            if (Instant.now().isAfter(nextNotice) && !subject.get().equals(noticed)) {
                noticed = subject.get();
                notice("Waiting for " + noticed + ".");
            }
            pause(interval, subject);
            interval = Collections.min(List.of(interval.multipliedBy(3).dividedBy(2), SLOWEST_POLL));
        }
    }

    public void until(Supplier<String> subject, BooleanSupplier condition) {
        await(subject, () -> condition.getAsBoolean() ? Optional.of(true) : Optional.empty());
    }

    /** Gives the future's value, or throws its failure. */
    public <T> T join(Supplier<String> subject, CompletableFuture<T> future) {
        if (!future.isDone()) {
            waitFor(future, Instant.MAX, subject);
        }
        try {
            return future.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : e;
        }
    }

    /** Tries again, with growing pauses, while the failure is a passing one and {@code patience} lasts. */
    public <T> T retry(Duration patience, Predicate<RuntimeException> passing, Supplier<T> attempt) {
        Instant end = Collections.min(List.of(Instant.now().plus(patience), deadline));
        for (int failures = 1; ; failures++) {
            try {
                return attempt.get();
            } catch (RuntimeException e) {
                Duration pause = Backoff.after(failures);
                if (!passing.test(e) || !Instant.now().plus(pause).isBefore(end)) {
                    throw e;
                }
                pause(pause, () -> "the cloud, which last said: " + e.getMessage());
            }
        }
    }

    static CancellationException letGo() {
        Thread.currentThread().interrupt();
        return new CancellationException("The executor has let go of the step");
    }

    private void waitFor(CompletableFuture<?> future, Instant end, Supplier<String> subject) {
        try {
            watch.await(future, end);
        } catch (InterruptedException e) {
            throw letGo();
        } catch (StoppedException e) {
            throw switch (e.reason()) {
                case CANCEL -> ProviderException.cancelled();
                case TIMEOUT ->
                    ProviderException.uncertain(
                            ProviderException.TIMEOUT,
                            "Timed out after " + Durations.text(limit) + " waiting for " + subject.get() + ".");
            };
        }
    }
}
