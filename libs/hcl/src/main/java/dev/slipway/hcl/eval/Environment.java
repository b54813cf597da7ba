package dev.slipway.hcl.eval;

import dev.slipway.hcl.value.Limits;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/**
 * Everything outside an expression, bar its variables, that can affect or observe its evaluation. Start from {@link
 * #pure} and add what is needed.
 *
 * @param time what {@code timestamp()} gives; without it, an unknown
 * @param planTime what {@code plantimestamp()} gives; without it, an unknown
 * @param entropy the source for {@code uuid()} and {@code bcrypt()}; without it, they give unknowns
 * @param sensitiveStrings told, perhaps repeatedly, each known sensitive string that a sub-expression evaluates to
 */
public record Environment(
        FileSource files,
        Optional<Instant> time,
        Optional<Instant> planTime,
        Optional<RandomGenerator> entropy,
        Consumer<String> sensitiveStrings,
        Limits limits,
        ProviderFunctions providerFunctions) {

    /** No files, no clock, no entropy, and the default limits. */
    public static Environment pure() {
        return new Environment(
                FileSource.none(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                text -> {},
                Limits.DEFAULT,
                ProviderFunctions.NONE);
    }

    public Environment withFiles(FileSource source) {
        return new Environment(source, time, planTime, entropy, sensitiveStrings, limits, providerFunctions);
    }

    public Environment withTime(Instant now) {
        return new Environment(files, Optional.of(now), planTime, entropy, sensitiveStrings, limits, providerFunctions);
    }

    public Environment withPlanTime(Instant planned) {
        return new Environment(files, time, Optional.of(planned), entropy, sensitiveStrings, limits, providerFunctions);
    }

    public Environment withEntropy(RandomGenerator generator) {
        return new Environment(
                files, time, planTime, Optional.of(generator), sensitiveStrings, limits, providerFunctions);
    }

    public Environment withSensitiveStrings(Consumer<String> listener) {
        return new Environment(files, time, planTime, entropy, listener, limits, providerFunctions);
    }

    public Environment withLimits(Limits bounds) {
        return new Environment(files, time, planTime, entropy, sensitiveStrings, bounds, providerFunctions);
    }

    public Environment withProviderFunctions(ProviderFunctions functions) {
        return new Environment(files, time, planTime, entropy, sensitiveStrings, limits, functions);
    }
}
