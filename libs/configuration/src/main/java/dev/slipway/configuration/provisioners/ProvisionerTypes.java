package dev.slipway.configuration.provisioners;

import dev.slipway.hcl.value.Type;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The provisioners that exist, and what they have in common. */
public final class ProvisionerTypes {
    public static final String LOCAL_EXEC = "local-exec";

    /** Provisioners that this release refuses by name. */
    public static final Set<String> UNSUPPORTED =
            Set.of("service", "reboot", "chef", "habitat", "puppet", "salt-masterless");

    private static final List<ProvisionerType> ALL =
            List.of(new FileProvisioner(), new LocalExecProvisioner(), new RemoteExecProvisioner());
    private static final Duration DEFAULT_TIMEOUT = Duration.ofHours(12);

    private ProvisionerTypes() {}

    public static Optional<ProvisionerType> find(String name) {
        return ALL.stream().filter(type -> type.name().equals(name)).findFirst();
    }

    public static List<String> names() {
        return ALL.stream().map(ProvisionerType::name).toList();
    }

    /** The type of every argument that is evaluated, the common ones included. */
    public static Map<String, Type> argumentsOf(ProvisionerType type) {
        Map<String, Type> arguments = new HashMap<>(type.arguments());
        arguments.put("timeout", Type.STRING);
        return arguments;
    }

    public static Duration timeout(Settings settings) {
        return settings.duration("timeout", DEFAULT_TIMEOUT);
    }
}
