package dev.slipway.executor.plugin.process;

import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.plugin.protocol.Protocol;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** What a plugin is told as it starts, and the line with which it answers: {@code 1|5|unix|/socket|grpc|}. */
record Handshake(Protocol protocol, Path socket) {
    private static final String COOKIE = "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2";
    private static final Pattern LINE = Pattern.compile("\\d{1,3}\\|\\d{1,3}\\|\\w++\\|.+");

    /** Only this user can enter {@code directory}, which is all that keeps the others from the plugin. */
    static Map<String, String> environment(Launch launch, Path directory) {
        Map<String, String> environment = new HashMap<>(launch.environment());
        environment
                .keySet()
                .removeIf(name -> name.startsWith("SLIPWAY_")
                        || name.startsWith("PLUGIN_")
                        || name.startsWith("TF_LOG")
                        || name.startsWith("TF_TOKEN_"));
        environment.put("TF_PLUGIN_MAGIC_COOKIE", COOKIE);
        environment.put("PLUGIN_PROTOCOL_VERSIONS", "5,6");
        environment.put("PLUGIN_UNIX_SOCKET_DIR", directory.toString());
        // An older plugin puts its socket there.
        environment.put("TMPDIR", directory.toString());
        // Unless told otherwise, the SDKs spend most of a call on tracing it.
        environment.put("TF_LOG_SDK", "error");
        environment.put(
                "TF_LOG_PROVIDER_" + launch.type().toUpperCase(Locale.ROOT).replace('-', '_'), "warn");
        return environment;
    }

    static boolean isOne(String line) {
        return LINE.matcher(line).matches();
    }

    /** A refusal's message goes on from the plugin's name. */
    static Handshake parse(String line, Path directory) throws FailureException {
        String[] parts = line.strip().split("\\|", -1);
        if (!parts[0].equals("1") || !parts[1].matches("[56]") || parts.length < 5 || !parts[4].equals("grpc")) {
            throw refusal("speaks version " + parts[1] + " of the plugin protocol, and Slipway speaks 5 and 6 over"
                    + " gRPC. Use another release of it.");
        }
        Path socket = Path.of(parts[3]).normalize();
        if (!parts[2].equals("unix") || !socket.startsWith(directory)) {
            throw refusal("listens outside the private directory that it was given, where other users could call it.");
        }
        return new Handshake(parts[1].equals("5") ? Protocol.V5 : Protocol.V6, socket);
    }

    private static FailureException refusal(String message) {
        return new FailureException(PluginProcess.CRASHED, message);
    }
}
