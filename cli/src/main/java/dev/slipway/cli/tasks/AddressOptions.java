package dev.slipway.cli.tasks;

import dev.slipway.cli.client.Api;
import dev.slipway.cli.client.Server;
import dev.slipway.cli.client.TaskApi;
import dev.slipway.cli.client.Transport;
import dev.slipway.cli.local.LocalServer;
import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Shell;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags with which every {@code task} command finds its server. */
final class AddressOptions {
    private static final String VARIABLE = "CTS_ADDRESS";

    /** A server's tasks, and whether it is this home's own, which shares the disk. */
    record Connection(TaskApi tasks, boolean local) {}

    @Option(
            names = "-http-addr",
            paramLabel = "URL",
            description = "The server or daemon. By default CTS_ADDRESS, then SLIPWAY_ADDR, then the local server.")
    @Nullable
    String address;

    @Option(
            names = "-port",
            paramLabel = "N",
            description = "Deprecated: a port of localhost, or of the host in CTS_ADDRESS.")
    @Nullable
    Integer port;

    @Mixin
    TlsOptions tls = new TlsOptions();

    Connection connect(Shell shell) {
        Optional<SSLContext> context = tls.context(shell);
        Optional<String> named = named(shell);
        if (named.isEmpty()) {
            Server server = Server.of(shell, context);
            return connection(shell, server, server.local());
        }
        LocalServer home = LocalServer.of(shell.environment());
        Supplier<Optional<String>> homeToken = () -> parse(named.get()).flatMap(home::tokenFor);
        Server server = Server.at(
                address != null ? "-http-addr" : port != null ? "-port" : VARIABLE,
                named.get(),
                () -> shell.variable("SLIPWAY_TOKEN").or(homeToken).orElse(""),
                context);
        return connection(shell, server, homeToken.get().isPresent());
    }

    private Optional<String> named(Shell shell) {
        if (port != null) {
            shell.err().println("Warning: -port is deprecated. Use -http-addr.");
        }
        if (address != null || port == null) {
            return Optional.ofNullable(address).or(() -> shell.variable(VARIABLE));
        }
        if (port < 1 || port > 0xFFFF) {
            throw ExitStatus.BAD_FLAGS.because("-port must be from 1 to 65535, not " + port + ".");
        }
        URI base = parse(shell.variable(VARIABLE).orElse("http://localhost"))
                .filter(uri -> uri.getHost() != null)
                .orElseThrow(() -> new CommandException(
                        VARIABLE + " must be an http or https address, such as http://localhost:8558."));
        return Optional.of(base.getScheme() + "://" + base.getHost() + ":" + port + base.getRawPath());
    }

    private static Connection connection(Shell shell, Server server, boolean local) {
        return new Connection(new TaskApi(new Api(Transport.of(shell, server))), local);
    }

    private static Optional<URI> parse(String address) {
        try {
            return Optional.of(new URI(address));
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }
}
