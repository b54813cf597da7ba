package dev.slipway.configuration.provisioners;

import dev.slipway.hcl.value.Type;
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

    /** Arguments that this release refuses by name. */
    Set<String> unsupported();

    /** Whether it works on a host. One that does not leaves its {@code connection} unevaluated. */
    default boolean needsConnection() {
        return true;
    }

    /** Reports what is wrong among the known arguments. Gives nothing if one that it needs is unknown or wrong. */
    Optional<Action> read(Settings settings, SourceFiles files);
}
