package dev.slipway.configuration.provisioners;

import dev.slipway.hcl.value.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The provisioners that exist, and what they have in common. */
public final class ProvisionerTypes {
    public static final String LOCAL_EXEC = "local-exec";

    public static final String SERVICE = "service";

    private static final List<ProvisionerType> ALL = List.of(
            new FileProvisioner(),
            new LocalExecProvisioner(),
            new RebootProvisioner(),
            new RemoteExecProvisioner(),
            new ServiceProvisioner());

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
        arguments.put("retries", Type.NUMBER);
        type.blocks().forEach((block, nested) -> nested.forEach((name, its) -> arguments.put(block + "." + name, its)));
        return arguments;
    }
}
