package dev.slipway.configuration.evaluation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.hcl.diagnostic.SourceRange;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.random.RandomGenerator;

/**
 * The random numbers of one expression for one owner: the same whenever the run is evaluated, in whatever order. They
 * are hashes, because people use {@code uuid()} for passwords, and one must not give away the next.
 */
final class SeededEntropy implements RandomGenerator {
    private final String seed;
    private final String owner;
    private final SourceRange place;
    private long drawn;

    SeededEntropy(String seed, String owner, SourceRange place) {
        this.seed = seed;
        this.owner = owner;
        this.place = place;
    }

    boolean wasUsed() {
        return drawn > 0;
    }

    @Override
    public long nextLong() {
        String input = String.join("\0", seed, owner, place.toString(), Long.toString(drawn++));
        try {
            return ByteBuffer.wrap(MessageDigest.getInstance("SHA-256").digest(input.getBytes(UTF_8)))
                    .getLong();
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }
}
