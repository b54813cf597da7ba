package dev.slipway.configuration.provisioners;

import dev.slipway.configuration.blocks.Argument;
import dev.slipway.configuration.problems.Unsupported;
import dev.slipway.hcl.diagnostic.Diagnostic;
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
            Map.entry("target_platform", Type.STRING),
            Map.entry("bastion_host", Type.STRING),
            Map.entry("bastion_host_key", Type.STRING),
            Map.entry("bastion_port", Type.NUMBER),
            Map.entry("bastion_user", Type.STRING),
            Map.entry("bastion_password", Type.STRING),
            Map.entry("bastion_private_key", Type.STRING),
            Map.entry("bastion_private_key_passphrase", Type.STRING),
            Map.entry("bastion_certificate", Type.STRING),
            Map.entry("proxy_scheme", Type.STRING),
            Map.entry("proxy_host", Type.STRING),
            Map.entry("proxy_port", Type.NUMBER),
            Map.entry("proxy_user_name", Type.STRING),
            Map.entry("proxy_user_password", Type.STRING),
            Map.entry("https", Type.BOOL),
            Map.entry("insecure", Type.BOOL),
            Map.entry("use_ntlm", Type.BOOL),
            Map.entry("cacert", Type.STRING));

    public static final Set<String> UNSUPPORTED = Set.of("bastion_key_file", "key_file");

    private static final List<String> ONLY_FOR_WINRM = List.of("https", "insecure", "use_ntlm", "cacert");
    private static final String DEFAULT_USER = "root";
    private static final int DEFAULT_PORT = 22;
    private static final BigDecimal HIGHEST_PORT = BigDecimal.valueOf(65_535);
    private static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(5);

    private ConnectionArguments() {}

    /** Reports what is wrong among the known arguments. Gives nothing unless the host is known and sound. */
    public static Optional<Connection> read(Settings settings) {
        checkType(settings);
        boolean windows =
                settings.choice("target_platform", List.of("unix", "windows")).equals("windows");
        int port = port(settings, "port", DEFAULT_PORT);
        Duration timeout = settings.duration("timeout", DEFAULT_TIMEOUT);
        Connection bastion = bastion(settings, port, timeout).orElse(null);
        Connection.Proxy proxy = proxy(settings).orElse(null);
        return host(settings, "host")
                .map(host -> new Connection(
                        host,
                        displayed(settings, "host", host),
                        port,
                        settings.text("user").orElse(DEFAULT_USER),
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
                        bastion,
                        proxy));
    }

    private static void checkType(Settings settings) {
        String type = settings.text("type").orElse("ssh");
        String written = "type = " + settings.value("type");
        if (type.equals("winrm")) {
            settings.report(Unsupported.feature(
                    "A connection with " + written,
                    "Reach Windows over OpenSSH instead. On the host, or in its user data, run in PowerShell:"
                            + " Add-WindowsCapability -Online -Name OpenSSH.Server~~~~0.0.1.0;"
                            + " Set-Service sshd -StartupType Automatic; Start-Service sshd. Then write"
                            + " type = \"ssh\" and target_platform = \"windows\". See docs/windows.md.",
                    settings.rangeOf("type")));
        } else if (!type.equals("ssh")) {
            settings.reject("type", "Invalid connection argument", written + " is not valid. Did you mean \"ssh\"?");
        } else {
            ONLY_FOR_WINRM.stream()
                    .filter(name -> isSet(settings, name))
                    .forEach(name -> settings.report(Diagnostic.warning(
                            "Argument has no effect",
                            "\"" + name + "\" is for WinRM, and this connection uses SSH. Remove it.",
                            settings.rangeOf(name))));
        }
    }

    /** What is not given is the target's, the port included. A certificate goes only with its own key. */
    private static Optional<Connection> bastion(Settings settings, int targetPort, Duration timeout) {
        return hop(settings, "bastion_").map(host -> {
            Optional<String> targetKey = settings.text("private_key");
            Optional<String> key = inherited(settings, "private_key");
            for (String name : List.of("bastion_certificate", "bastion_private_key_passphrase")) {
                if (isSet(settings, name)
                        && !isSet(settings, "bastion_private_key")
                        && !isSet(settings, "private_key")) {
                    missing(settings, name, "bastion_private_key");
                }
            }
            return new Connection(
                    host,
                    displayed(settings, "bastion_host", host),
                    port(settings, "bastion_port", targetPort),
                    inherited(settings, "user").orElse(DEFAULT_USER),
                    inherited(settings, "password").orElse(null),
                    key.orElse(null),
                    inherited(settings, "private_key_passphrase").orElse(null),
                    (key.equals(targetKey) ? inherited(settings, "certificate") : settings.text("bastion_certificate"))
                            .orElse(null),
                    settings.text("bastion_host_key").orElse(null),
                    null,
                    settings.text("agent_identity").orElse(null),
                    null,
                    timeout,
                    true,
                    false,
                    null,
                    null,
                    null);
        });
    }

    private static Optional<String> inherited(Settings settings, String name) {
        return settings.text("bastion_" + name).or(() -> settings.text(name));
    }

    private static Optional<Connection.Proxy> proxy(Settings settings) {
        return hop(settings, "proxy_").map(host -> {
            boolean tls =
                    settings.choice("proxy_scheme", List.of("http", "https")).equals("https");
            Optional<String> user = settings.text("proxy_user_name");
            if (user.filter(name -> name.contains(":")).isPresent()) {
                settings.reject(
                        "proxy_user_name",
                        "Invalid connection argument",
                        "proxy_user_name has a colon, which HTTP's Basic credentials take for the name's end.");
            }
            if (isSet(settings, "proxy_user_password") && !isSet(settings, "proxy_user_name")) {
                missing(settings, "proxy_user_password", "proxy_user_name");
            }
            return new Connection.Proxy(
                    tls,
                    host,
                    port(settings, "proxy_port", tls ? 443 : 80),
                    user.orElse(null),
                    settings.text("proxy_user_password").orElse(null));
        });
    }

    /** A host that is written but null or empty turns the hop off, which is how a module makes it optional. */
    private static Optional<String> hop(Settings settings, String prefix) {
        String name = prefix + "host";
        if (settings.argument(name).isEmpty()) {
            TYPES.keySet().stream()
                    .filter(other -> other.startsWith(prefix) && isSet(settings, other))
                    .sorted()
                    .forEach(other -> missing(settings, other, name));
        }
        return isSet(settings, name) ? host(settings, name) : Optional.empty();
    }

    private static boolean isSet(Settings settings, String name) {
        Value value = settings.value(name);
        return !value.isKnown()
                || (Type.STRING.equals(TYPES.get(name)) ? settings.text(name).isPresent() : !value.isNull());
    }

    private static void missing(Settings settings, String given, String needed) {
        settings.reject(
                given,
                "Missing argument \"" + needed + "\"",
                "\"" + given + "\" has no effect without " + needed + ".");
    }

    private static String displayed(Settings settings, String name, String host) {
        return settings.value(name).isSensitive() ? ValueFormatter.SENSITIVE : host;
    }

    private static Optional<String> host(Settings settings, String name) {
        Value value = settings.value(name);
        Optional<Argument> argument = settings.argument(name);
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
        } else if (host.matches("[^:/@]*:[^:/@]*|\\[.*]:\\d+")) {
            fault = "is " + value + ", but a port belongs in the \"" + name.replace("host", "port") + "\" argument";
        } else if (host.chars().anyMatch(character -> character <= ' ' || "/@[]".indexOf(character) >= 0)) {
            fault = "is " + value + ", which is not a host name or an IP address";
        } else {
            return Optional.of(host);
        }
        settings.reject(
                name,
                "Invalid host",
                "The connection's " + name + ", " + argument.get().text() + ", " + fault + ".");
        return Optional.empty();
    }

    private static int port(Settings settings, String name, int fallback) {
        if (!(settings.value(name) instanceof NumberValue port)) {
            return fallback;
        }
        if (port.isWhole() && port.value().signum() > 0 && port.value().compareTo(HIGHEST_PORT) <= 0) {
            return port.asInt();
        }
        settings.reject(name, "Invalid port", "A port is a whole number from 1 to 65535, but this is " + port + ".");
        return fallback;
    }
}
