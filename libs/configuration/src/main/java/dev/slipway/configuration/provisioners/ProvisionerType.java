package dev.slipway.configuration.provisioners;

import dev.slipway.hcl.value.Type;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One kind of provisioner. */
public interface ProvisionerType {
    /** The block's label. */
    String name();

    /** The type of each argument, apart from those that every provisioner has. */
    Map<String, Type> arguments();

    Set<String> required();

    /** The arguments of each nested block that it may have once. They reach {@link #read} as {@code block.argument}. */
    default Map<String, Map<String, Type>> blocks() {
        return Map.of();
    }

    /** Whether it works on a host. One that does not leaves its {@code connection} unevaluated. */
    default boolean needsConnection() {
        return true;
    }

    /** Reports what is wrong among the known arguments. Gives nothing if one that it needs is unknown or wrong. */
    Optional<Action> read(Settings settings, SourceFiles files);

    /** The name of what it keeps running on the host, if there is such a thing and the name is known. */
    default Optional<String> serviceName(Settings settings) {
        return Optional.empty();
    }

    default Duration defaultTimeout() {
        return Duration.ofHours(12);
    }
}
