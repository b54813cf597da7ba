package dev.slipway.configuration.provisioners;

import dev.slipway.configuration.blocks.Argument;
import dev.slipway.configuration.problems.Unsupported;
import dev.slipway.hcl.value.NumberValue;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueFormatter;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The arguments of a {@code connection} block. */
public final class ConnectionArguments {
    public static final Map<String, Type> TYPES = Map.ofEntries(
            Map.entry("type", Type.STRING),
            Map.entry("host", Type.STRING),
            Map.entry("port", Type.NUMBER),
            Map.entry("user", Type.STRING),
            Map.entry("password", Type.STRING),
            Map.entry("private_key", Type.STRING),
            Map.entry("private_key_passphrase", Type.STRING),
            Map.entry("certificate", Type.STRING),
            Map.entry("host_key", Type.STRING),
            Map.entry("agent", Type.BOOL),
            Map.entry("agent_identity", Type.STRING),
            Map.entry("script_path", Type.STRING),
            Map.entry("timeout", Type.STRING),
            Map.entry("reuse", Type.BOOL),
            Map.entry("sudo_password", Type.STRING),
            Map.entry("target_platform", Type.STRING));

    public static final Set<String> UNSUPPORTED = Set.of(
            "bastion_host",
            "bastion_host_key",
            "bastion_port",
            "bastion_user",
            "bastion_password",
            "bastion_private_key",
            "bastion_certificate",
            "bastion_key_file",
            "key_file",
            "proxy_scheme",
            "proxy_host",
            "proxy_port",
            "proxy_user_name",
            "proxy_user_password",
            "https",
            "insecure",
            "use_ntlm",
            "cacert");

    private static final int DEFAULT_PORT = 22;
    private static final BigDecimal HIGHEST_PORT = BigDecimal.valueOf(65_535);
    private static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(5);

    private ConnectionArguments() {}

    /** Reports what is wrong among the known arguments. Gives nothing unless the host is known and sound. */
    public static Optional<Connection> read(Settings settings) {
        checkChoice(settings, "type", "ssh", "winrm");
        boolean windows =
                settings.choice("target_platform", List.of("unix", "windows")).equals("windows");
        int port = port(settings);
        Duration timeout = settings.duration("timeout", DEFAULT_TIMEOUT);
        return host(settings)
                .map(host -> new Connection(
                        host,
                        settings.value("host").isSensitive() ? ValueFormatter.SENSITIVE : host,
                        port,
                        settings.text("user").orElse("root"),
                        settings.text("password").orElse(null),
                        settings.text("private_key").orElse(null),
                        settings.text("private_key_passphrase").orElse(null),
                        settings.text("certificate").orElse(null),
                        settings.text("host_key").orElse(null),
                        settings.flag("agent").orElse(null),
                        settings.text("agent_identity").orElse(null),
                        settings.text("script_path").orElse(null),
                        timeout,
                        settings.flag("reuse").orElse(true),
                        windows,
                        settings.text("sudo_password").orElse(null),
                        null,
                        null));
    }

    private static void checkChoice(Settings settings, String name, String supported, String unsupported) {
        String choice = settings.text(name).orElse(supported);
        String written = name + " = " + settings.value(name);
        if (choice.equals(unsupported)) {
            settings.report(Unsupported.feature("A connection with " + written, settings.rangeOf(name)));
        } else if (!choice.equals(supported)) {
            settings.reject(
                    name,
                    "Invalid connection argument",
                    written + " is not valid. Did you mean \"" + supported + "\"?");
        }
    }

    private static Optional<String> host(Settings settings) {
        Value value = settings.value("host");
        Optional<Argument> argument = settings.argument("host");
        // A host that is left out altogether was reported on loading.
        if (argument.isEmpty() || !value.isKnown()) {
            return Optional.empty();
        }
        String host = value.isNull() ? "" : value.asString();
        if (host.startsWith("[") && host.endsWith("]")) {
            host = host.substring(1, host.length() - 1);
        }
        String fault;
        if (host.isEmpty()) {
            fault = value.isNull() ? "is null" : "is empty";
        } else if (host.chars().anyMatch(character -> character <= ' ' || "/@[]".indexOf(character) >= 0)) {
            fault = "is " + value + ", which is not a host name or an IP address";
        } else if (host.contains(":") && host.indexOf(':') == host.lastIndexOf(':')) {
            fault = "is " + value + ", but a port belongs in the \"port\" argument";
        } else {
            return Optional.of(host);
        }
        settings.reject(
                "host",
                "Invalid host",
                "The connection's host, " + argument.get().text() + ", " + fault + ".");
        return Optional.empty();
    }

    private static int port(Settings settings) {
        if (!(settings.value("port") instanceof NumberValue port)) {
            return DEFAULT_PORT;
        }
        if (port.isWhole() && port.value().signum() > 0 && port.value().compareTo(HIGHEST_PORT) <= 0) {
            return port.asInt();
        }
        settings.reject("port", "Invalid port", "A port is a whole number from 1 to 65535, but this is " + port + ".");
        return DEFAULT_PORT;
    }
}
