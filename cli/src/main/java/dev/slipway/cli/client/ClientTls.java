package dev.slipway.cli.client;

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

/** The CLI's side of TLS: whom it trusts, and what it shows. Each part is a file or a directory. */
public record ClientTls(
        Optional<Path> caCert, Optional<Path> caPath, Optional<Path> certificate, Optional<Path> key, boolean verify) {
    /** From the variables that go with {@code SLIPWAY_ADDR}. */
    public static ClientTls of(Shell shell) {
        Optional<Path> certificate = path(shell, "SLIPWAY_CLIENT_CERT");
        Optional<Path> key = path(shell, "SLIPWAY_CLIENT_KEY");
        if (certificate.isPresent() != key.isPresent()) {
            throw new CommandException("Set both SLIPWAY_CLIENT_CERT and SLIPWAY_CLIENT_KEY, or neither.");
        }
        boolean verify = shell.variable("SLIPWAY_SSL_VERIFY")
                .map(text -> Words.truth(text)
                        .orElseThrow(() -> new CommandException(
                                "SLIPWAY_SSL_VERIFY must be true or false, not \"" + text + "\".")))
                .orElse(true);
        return new ClientTls(path(shell, "SLIPWAY_CACERT"), path(shell, "SLIPWAY_CAPATH"), certificate, key, verify);
    }

    /** Nothing for the JDK's own authorities, and no certificate. */
    public Optional<SSLContext> context() {
        Optional<Pem.Text> authorities = caCert.map(ClientTls::file).or(() -> caPath.map(ClientTls::directory));
        if (verify && authorities.isEmpty() && certificate.isEmpty()) {
            return Optional.empty();
        }
        try {
            return Optional.of(Pem.context(
                    verify,
                    authorities,
                    certificate.map(own -> new Pem.Identity(file(own), file(key.orElseThrow()))),
                    null));
        } catch (IllegalArgumentException e) {
            throw new CommandException(String.valueOf(e.getMessage()), e);
        }
    }

    private static Optional<Path> path(Shell shell, String variable) {
        return shell.variable(variable).map(shell.directory()::resolve);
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
