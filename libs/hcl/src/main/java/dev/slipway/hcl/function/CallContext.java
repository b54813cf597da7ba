package dev.slipway.hcl.function;

import dev.slipway.hcl.value.Limits;
import dev.slipway.hcl.value.Value;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** What a function may use besides its arguments. The evaluator provides it. */
public interface CallContext {
    Limits limits();

    /** Counts work that the size of a call's arguments and result does not show against the limit on steps. */
    void spend(long steps);

    Optional<Instant> time();

    Optional<Instant> planTime();

    Optional<RandomGenerator> entropy();

    byte[] readFile(String path) throws IOException;

    /** Throws if the path names something other than a file. */
    boolean fileExists(String path) throws IOException;

    /** Every file at any depth under a directory, relative to it. */
    List<String> listFiles(String directory) throws IOException;

    String absolutePath(String path);

    String expandHome(String path);

    /** Throws a {@code DiagnosticException} that points into the template. */
    Value renderTemplate(String name, String source, Map<String, Value> variables);
}
