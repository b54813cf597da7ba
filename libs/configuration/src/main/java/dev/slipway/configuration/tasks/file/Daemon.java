package dev.slipway.configuration.tasks.file;

import dev.slipway.contracts.tasks.TlsSettings;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The options that are for the process of {@code start}, and not for its tasks. */
record Daemon(
        LogLevel logLevel, int port, boolean portIsSet, String id, Optional<Syslog> syslog, Optional<TlsSettings> tls) {
    private static final int PORT = 8558;
    private static final List<String> FACILITIES = List.of(
            "KERN",
            "USER",
            "MAIL",
            "DAEMON",
            "AUTH",
            "SYSLOG",
            "LPR",
            "NEWS",
            "UUCP",
            "CRON",
            "AUTHPRIV",
            "FTP",
            "LOCAL0",
            "LOCAL1",
            "LOCAL2",
            "LOCAL3",
            "LOCAL4",
            "LOCAL5",
            "LOCAL6",
            "LOCAL7");

    static Daemon read(Section root, Surroundings surroundings) {
        // Consul-Terraform-Sync accepts this option, and drops it when it merges.
        root.text("client_type");
        Optional<Long> port = root.whole("port");
        if (port.filter(number -> number < 0 || number > 65535).isPresent()) {
            root.error("port", "Invalid value for \"port\"", "A port is at most 65535, and not negative.");
        }
        List<String> levels = Stream.of(LogLevel.values()).map(LogLevel::name).toList();
        return new Daemon(
                choice(root, "log_level", levels).map(LogLevel::valueOf).orElse(LogLevel.INFO),
                port.map(Long::intValue).orElse(PORT),
                port.isPresent(),
                root.filled("id")
                        .or(() -> root.problems().attempt(() -> "cts-" + Surroundings.hostName()))
                        .orElse(""),
                syslog(root.block("syslog")),
                tls(root.block("tls"), surroundings));
    }

    private static Optional<Syslog> syslog(Section block) {
        Optional<String> facility = block.filled("facility");
        Optional<String> name = block.filled("name");
        if (!block.flag("enabled").orElse(facility.isPresent() || name.isPresent())) {
            return Optional.empty();
        }
        return Optional.of(new Syslog(choice(block, "facility", FACILITIES).orElse("LOCAL0"), name.orElse("slipway")));
    }

    private static Optional<TlsSettings> tls(Section block, Surroundings surroundings) {
        TlsFiles files = new TlsFiles(block, null, surroundings);
        Optional<Boolean> verify = block.flag("verify_incoming");
        if (!block.flag("enabled").orElse(files.anyWritten() || verify.isPresent())) {
            return Optional.empty();
        }
        if (verify.orElse(false)
                && files.path("ca_cert").isEmpty()
                && files.path("ca_path").isEmpty()) {
            block.error(
                    "verify_incoming", "Missing authority", "To verify its clients, the API needs ca_cert or ca_path.");
        }
        if (files.path("cert").isEmpty() || files.path("key").isEmpty()) {
            block.problems().error("Missing certificate", "TLS on the API needs both cert and key.", block.range());
            return Optional.empty();
        }
        return Optional.of(files.read(verify.orElse(false), null));
    }

    private static Optional<String> choice(Section block, String key, List<String> choices) {
        Optional<String> given = block.filled(key).map(text -> text.toUpperCase(Locale.ROOT));
        if (given.isPresent() && !choices.contains(given.get())) {
            block.error(
                    key, "Invalid value for \"" + key + "\"", "It must be one of " + String.join(", ", choices) + ".");
        }
        return given.filter(choices::contains);
    }
}
