package dev.slipway.configuration.evaluation;

import dev.slipway.hcl.diagnostic.SourceRange;
import java.nio.ByteBuffer;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/**
 * The random numbers of one expression for one owner: the same whenever the run is evaluated, in whatever order. They
 * are hashes, because people use {@code uuid()} for passwords, and one must not give away the next.
 */
final class SeededEntropy implements RandomGenerator {
    private final String seed;
    private final Supplier<String> owner;
    private final SourceRange place;
    private long drawn;

    SeededEntropy(String seed, Supplier<String> owner, SourceRange place) {
        this.seed = seed;
        this.owner = owner;
        this.place = place;
    }

    boolean wasUsed() {
        return drawn > 0;
    }

    @Override
    public long nextLong() {
        String input = String.join("\0", seed, owner.get(), place.toString(), Long.toString(drawn++));
        return ByteBuffer.wrap(Sha256.of(input)).getLong();
    }
}
