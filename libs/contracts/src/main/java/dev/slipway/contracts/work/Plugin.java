package dev.slipway.contracts.work;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which provider plugin a step needs.
 *
 * @param source the full address in lower case, as the lock file or else the configuration spells it
 * @param constraints as in {@code ~> 3.2, != 3.2.1}; empty for any version
 * @param version absent until a lock file or a {@link DescribePlugin} has settled it
 * @param hashes those of the lock file, one of which the package must have; empty if there are none
 */
public record Plugin(
        String source, String constraints, @Nullable String version, List<String> hashes) {
    public Plugin at(String exactVersion) {
        return new Plugin(source, constraints, exactVersion, hashes);
    }
}
