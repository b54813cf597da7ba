package dev.slipway.cli.tasks;

import dev.slipway.cli.client.ClientTls;
import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Shell;
import dev.slipway.cli.shell.Words;
import java.nio.file.Path;
import java.util.Optional;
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
        Optional<Path> certificate = path(shell, clientCert, "CTS_CLIENT_CERT");
        Optional<Path> key = path(shell, clientKey, "CTS_CLIENT_KEY");
        if (certificate.isPresent() != key.isPresent()) {
            throw new CommandException(
                    "Give both -client-cert (CTS_CLIENT_CERT) and -client-key (CTS_CLIENT_KEY), or neither.");
        }
        boolean verifying = verify != null
                ? verify
                : shell.variable("CTS_SSL_VERIFY").flatMap(Words::truth).orElse(true);
        return new ClientTls(
                        path(shell, caCert, "CTS_CACERT"),
                        path(shell, caPath, "CTS_CAPATH"),
                        certificate,
                        key,
                        verifying)
                .context();
    }

    private static Optional<Path> path(Shell shell, @Nullable String flag, String variable) {
        return Optional.ofNullable(flag)
                .filter(text -> !text.isEmpty())
                .or(() -> shell.variable(variable))
                .map(shell.directory()::resolve);
    }
}
