package dev.slipway.executor.aws.access;

import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.provider.ProviderException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;

/** Fetches keys when they are first needed, and again before they expire. */
final class Renewing implements AwsCredentialsProvider {
    private static final Duration MARGIN = Duration.ofMinutes(5);
    private static final Duration LIMIT = Duration.ofMinutes(2);

    private final Function<Call, Keys> source;
    private final ReentrantLock lock = new ReentrantLock();
    private @Nullable Keys keys;
    private Instant renewal = Instant.MIN;

    Renewing(Function<Call, Keys> source) {
        this.source = source;
    }

    @Override
    public AwsCredentials resolveCredentials() {
        lock.lock();
        try {
            Keys current = keys;
            if (current == null || Instant.now().isAfter(renewal)) {
                current = renewed(current);
                keys = current;
                // Keys that are near their end already are asked for again when half of what is left has gone.
                Instant early = current.expiry().minus(MARGIN);
                Instant now = Instant.now();
                renewal = early.isAfter(now)
                        ? early
                        : now.plus(Duration.between(now, current.expiry()).dividedBy(2));
            }
            return current.credentials();
        } finally {
            lock.unlock();
        }
    }

    private Keys renewed(@Nullable Keys earlier) {
        try {
            return source.apply(Call.detached(LIMIT));
        } catch (ProviderException e) {
            if (earlier != null && Instant.now().isBefore(earlier.expiry())) {
                return earlier;
            }
            // The request that needed the keys was never sent, so there is no doubt about it.
            throw Keys.missing(e.getMessage());
        }
    }
}
