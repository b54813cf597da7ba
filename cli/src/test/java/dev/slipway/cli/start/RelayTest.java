package dev.slipway.cli.start;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.cli.client.Server;
import dev.slipway.cli.local.Sandbox;
import dev.slipway.cli.testing.Certificates;
import dev.slipway.cli.testing.TestShell;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLServerSocket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
final class RelayTest {
    @Test
    void itReachesAServerWithTheCertificatesOfTheCli(@TempDir Path directory) throws Exception {
        Certificates.write(directory, "server");
        Certificates.write(directory, "client");
        Log log = new Log(Log.Level.ERROR, new PrintWriter(Writer.nullWriter()), Optional.empty(), Clock.systemUTC());
        InetAddress loopback = InetAddress.getLoopbackAddress();

        try (SSLServerSocket server = (SSLServerSocket)
                tls(directory, "server", "client").getServerSocketFactory().createServerSocket(0, 1, loopback)) {
            server.setNeedClientAuth(true);
            server.setSoTimeout(60_000);
            URI address = URI.create("https://127.0.0.1:" + server.getLocalPort());
            int port = Sandbox.freePorts(1).getFirst();
            Relay relay = Relay.open(
                    port, Optional.empty(), () -> address, Optional.of(tls(directory, "client", "server")), log);
            try (relay;
                    Socket client = new Socket(loopback, port);
                    Socket accepted = server.accept()) {
                client.getOutputStream().write(42);

                assertThat(accepted.getInputStream().read()).isEqualTo(42);
            }
        }
    }

    private static SSLContext tls(Path directory, String own, String trusted) {
        TestShell shell = new TestShell(directory)
                .with("SLIPWAY_ADDR", "https://127.0.0.1")
                .with("SLIPWAY_CACERT", trusted + ".pem")
                .with("SLIPWAY_CLIENT_CERT", own + ".pem")
                .with("SLIPWAY_CLIENT_KEY", own + ".key");
        return Server.of(shell.shell()).tls().orElseThrow();
    }
}
