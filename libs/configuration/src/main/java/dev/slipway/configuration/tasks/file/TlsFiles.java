package dev.slipway.configuration.tasks.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.slipway.configuration.Limits;
import dev.slipway.contracts.crypto.Pem;
import dev.slipway.contracts.tasks.TlsSettings;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files that a {@code tls} block names, in its own options or through the environment. */
final class TlsFiles {
    private static final List<String> OPTIONS = List.of("ca_cert", "ca_path", "cert", "key");
    private static final Pattern CERTIFICATE =
            Pattern.compile("-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----");

    private final Section block;
    private final Surroundings surroundings;
    private final Map<String, String> paths = new HashMap<>();
    private final Set<String> written = new HashSet<>();

    /** The variable for each option starts with {@code prefix}. Without one, the environment has no say. */
    TlsFiles(Section block, @Nullable String prefix, Surroundings surroundings) {
        this.block = block;
        this.surroundings = surroundings;
        for (String option : OPTIONS) {
            Optional<String> own = block.text(option);
            own.filter(path -> !path.isEmpty()).ifPresent(path -> written.add(option));
            own.or(() -> prefix == null ? Optional.empty() : surroundings.variable(variable(prefix, option)))
                    .filter(path -> !path.isEmpty())
                    .ifPresent(path -> paths.put(option, surroundings.absolute(path)));
        }
    }

    private static String variable(String prefix, String option) {
        return prefix
                + (option.startsWith("ca_") ? "_" : "_CLIENT_")
                + option.replace("_", "").toUpperCase(Locale.ROOT);
    }

    boolean anyWritten() {
        return !written.isEmpty();
    }

    /** Absolute. */
    Optional<String> path(String option) {
        return Optional.ofNullable(paths.get(option));
    }

    /** The same files, for a program that reads the variables. */
    Map<String, String> variables(String prefix) {
        Map<String, String> variables = new TreeMap<>();
        paths.forEach((option, path) -> variables.put(variable(prefix, option), path));
        return variables;
    }

    /** Reads the files, and reports those that are missing or unfit. */
    TlsSettings read(boolean verify, @Nullable String serverName) {
        if (paths.containsKey("ca_cert") && written.contains("ca_path")) {
            block.warn("ca_path", "Option not used", "ca_path is not read, since there is a ca_cert.");
        }
        if (written.contains("key") && !paths.containsKey("cert")) {
            block.warn("key", "Option not used", "key is not read, since there is no cert.");
        }
        String authorityOption = paths.containsKey("ca_cert") ? "ca_cert" : "ca_path";
        Optional<Pem.Text> authorities = content(authorityOption);
        Optional<Pem.Text> certificate = content("cert");
        Optional<Pem.Text> key = paths.containsKey("cert") && paths.containsKey("key") ? content("key") : certificate;
        if (authorities.isPresent()) {
            check(authorityOption, authorities, Optional.empty());
        }
        if (certificate.isPresent() && key.isPresent()) {
            check("cert", Optional.empty(), Optional.of(new Pem.Identity(certificate.get(), key.get())));
        }
        return new TlsSettings(
                verify,
                authorities.map(Pem.Text::content).orElse(null),
                certificate.map(Pem.Text::content).orElse(null),
                key.map(Pem.Text::content).orElse(null),
                serverName);
    }

    private void check(String option, Optional<Pem.Text> authorities, Optional<Pem.Identity> identity) {
        try {
            Pem.context(authorities.isPresent(), authorities, identity, null);
        } catch (IllegalArgumentException e) {
            block.problems().error("Unusable file for TLS", String.valueOf(e.getMessage()), place(option));
        }
    }

    private Optional<Pem.Text> content(String option) {
        return path(option)
                .flatMap(path -> block.problems()
                        .attempt(() -> new Pem.Text(
                                path,
                                option.equals("ca_path")
                                        ? directory(path, place(option))
                                        : surroundings.text(path, place(option)))));
    }

    /** Only the certificates are taken, since such a directory may hold private keys too. */
    private static String directory(String path, @Nullable SourceRange place) {
        try (Stream<Path> files = Files.walk(Path.of(path), FileVisitOption.FOLLOW_LINKS)) {
            StringBuilder all = new StringBuilder();
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                if (Files.size(file) <= Limits.DEFAULT.fileBytes()) {
                    CERTIFICATE
                            .matcher(Files.readString(file, ISO_8859_1))
                            .results()
                            .forEach(found -> all.append(found.group()).append('\n'));
                }
            }
            return all.toString();
        } catch (IOException | UncheckedIOException | InvalidPathException e) {
            throw Surroundings.unreadable(path, e, place);
        }
    }

    private @Nullable SourceRange place(String option) {
        return written.contains(option) ? block.at(option) : null;
    }
}
