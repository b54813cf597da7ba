package dev.slipway.cli.tasks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Shell;
import dev.slipway.cli.shell.Words;
import dev.slipway.contracts.crypto.Pem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of a {@code task} command's side of TLS. Each has a variable that it overrides. */
final class TlsOptions {
    @Option(names = "-ca-cert", paramLabel = "FILE", description = "The authorities to trust (CTS_CACERT).")
    @Nullable
    String caCert;

    @Option(
            names = "-ca-path",
            paramLabel = "DIR",
            description = "A directory of them, if there is no -ca-cert (CTS_CAPATH).")
    @Nullable
    String caPath;

    @Option(names = "-client-cert", paramLabel = "FILE", description = "The certificate to show (CTS_CLIENT_CERT).")
    @Nullable
    String clientCert;

    @Option(names = "-client-key", paramLabel = "FILE", description = "Its key (CTS_CLIENT_KEY).")
    @Nullable
    String clientKey;

    @Option(names = "-ssl-verify", description = "With -ssl-verify=false, accept any certificate (CTS_SSL_VERIFY).")
    @Nullable
    Boolean verify;

    /** Nothing, if none of them is set. */
    Optional<SSLContext> context(Shell shell) {
        Optional<Pem.Text> authorities = path(shell, caCert, "CTS_CACERT")
                .map(TlsOptions::file)
                .or(() -> path(shell, caPath, "CTS_CAPATH").map(TlsOptions::directory));
        Optional<Path> certificate = path(shell, clientCert, "CTS_CLIENT_CERT");
        Optional<Path> key = path(shell, clientKey, "CTS_CLIENT_KEY");
        if (certificate.isPresent() != key.isPresent()) {
            throw new CommandException(
                    "Give both -client-cert (CTS_CLIENT_CERT) and -client-key (CTS_CLIENT_KEY), or neither.");
        }
        boolean verifying = verify != null
                ? verify
                : shell.variable("CTS_SSL_VERIFY").flatMap(Words::truth).orElse(true);
        if (verifying && authorities.isEmpty() && certificate.isEmpty()) {
            return Optional.empty();
        }
        try {
            return Optional.of(Pem.context(
                    verifying,
                    authorities,
                    certificate.map(own -> new Pem.Identity(file(own), file(key.orElseThrow()))),
                    null));
        } catch (IllegalArgumentException e) {
            throw new CommandException(String.valueOf(e.getMessage()), e);
        }
    }

    private static Optional<Path> path(Shell shell, @Nullable String flag, String variable) {
        return Optional.ofNullable(flag)
                .filter(text -> !text.isEmpty())
                .or(() -> shell.variable(variable))
                .map(shell.directory()::resolve);
    }

    private static Pem.Text file(Path file) {
        try {
            return new Pem.Text(file.toString(), Files.readString(file, ISO_8859_1));
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    private static Pem.Text directory(Path directory) {
        try (Stream<Path> files = Files.walk(directory, FileVisitOption.FOLLOW_LINKS)) {
            return new Pem.Text(
                    directory.toString(),
                    files.filter(Files::isRegularFile)
                            .map(found -> file(found).content())
                            .collect(Collectors.joining("\n")));
        } catch (IOException e) {
            throw unreadable(directory, e);
        } catch (UncheckedIOException e) {
            throw unreadable(directory, requireNonNull(e.getCause()));
        }
    }

    private static CommandException unreadable(Path path, IOException failure) {
        return new CommandException("Cannot read " + path + ": " + Words.reason(failure) + ".", failure);
    }
}
