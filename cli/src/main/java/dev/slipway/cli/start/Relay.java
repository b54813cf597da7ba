package dev.slipway.cli.start;

import dev.slipway.cli.local.Loopback;
import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Words;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLServerSocket;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;

/** Listens on a port of loopback, and passes each connection's bytes to the server and back. */
final class Relay implements AutoCloseable {
    private static final int TIMEOUT_MILLIS = 10_000;
    private static final Duration PAUSE = Duration.ofMillis(100);

    /** The relay's side of TLS. With {@code verifyIncoming}, a client needs a certificate that the context trusts. */
    record Tls(SSLContext context, boolean verifyIncoming) {}

    private final ServerSocket listener;
    private final Supplier<URI> server;
    private final Optional<SSLContext> serverTls;
    private final Log log;
    private final Set<Socket> clients = ConcurrentHashMap.newKeySet();

    private Relay(ServerSocket listener, Supplier<URI> server, Optional<SSLContext> serverTls, Log log) {
        this.serverTls = serverTls;
        this.listener = listener;
        this.server = server;
        this.log = log;
    }

    static Relay open(int port, Optional<Tls> tls, Supplier<URI> server, Optional<SSLContext> serverTls, Log log) {
        try {
            Relay relay = new Relay(listen(port, tls), server, serverTls, log);
            Thread.ofVirtual().name("relay").start(relay::accept);
            return relay;
        } catch (IOException e) {
            throw new CommandException(
                    "The daemon cannot listen on port " + port + " of 127.0.0.1 (" + Words.reason(e)
                            + "). Free it, or set another port in the configuration.",
                    e);
        }
    }

    /** The port of an http or https address. */
    static int port(URI address) {
        return address.getPort() >= 0 ? address.getPort() : isSecure(address) ? 443 : 80;
    }

    @Override
    public void close() {
        drop(listener);
        clients.forEach(Relay::drop);
    }

    private static ServerSocket listen(int port, Optional<Tls> tls) throws IOException {
        ServerSocket listener = tls.isPresent()
                ? tls.get().context().getServerSocketFactory().createServerSocket()
                : new ServerSocket();
        if (listener instanceof SSLServerSocket secure) {
            secure.setNeedClientAuth(tls.orElseThrow().verifyIncoming());
        }
        try {
            listener.bind(Loopback.port(port));
            return listener;
        } catch (IOException e) {
            listener.close();
            throw e;
        }
    }

    private void accept() {
        while (!listener.isClosed()) {
            try {
                Socket client = listener.accept();
                clients.add(client);
                Thread.ofVirtual().name("relay-answers").start(() -> serve(client));
            } catch (IOException e) {
                // Unless it was closed, the process is out of descriptors, which passes.
                LockSupport.parkNanos(PAUSE.toNanos());
            }
        }
    }

    private void serve(Socket client) {
        try (client) {
            client.setTcpNoDelay(true);
            if (client instanceof SSLSocket secure) {
                secure.setSoTimeout(TIMEOUT_MILLIS);
                secure.startHandshake();
                secure.setSoTimeout(0);
            }
            try (Socket upstream = connect(server.get())) {
                Thread.ofVirtual().name("relay-requests").start(() -> forward(client, upstream));
                upstream.getInputStream().transferTo(client.getOutputStream());
            }
        } catch (IOException e) {
            log.debug("a relayed connection was lost", Log.error(e));
        } finally {
            clients.remove(client);
        }
    }

    /** A client that has finished sending may still wait for its answer. */
    private static void forward(Socket client, Socket upstream) {
        try {
            client.getInputStream().transferTo(upstream.getOutputStream());
            upstream.shutdownOutput();
        } catch (IOException lost) {
            drop(upstream);
        }
    }

    private Socket connect(URI address) throws IOException {
        String host = address.toURL().getHost();
        Socket plain = new Socket();
        try {
            plain.connect(new InetSocketAddress(host, port(address)), TIMEOUT_MILLIS);
            plain.setTcpNoDelay(true);
            if (!isSecure(address)) {
                return plain;
            }
            SSLSocketFactory factory = serverTls
                    .map(SSLContext::getSocketFactory)
                    .orElseGet(() -> (SSLSocketFactory) SSLSocketFactory.getDefault());
            SSLSocket secure = (SSLSocket) factory.createSocket(plain, host, port(address), true);
            SSLParameters parameters = secure.getSSLParameters();
            parameters.setEndpointIdentificationAlgorithm("HTTPS");
            secure.setSSLParameters(parameters);
            return secure;
        } catch (IOException e) {
            plain.close();
            throw e;
        }
    }

    private static boolean isSecure(URI address) {
        return "https".equalsIgnoreCase(address.getScheme());
    }

    private static void drop(Closeable socket) {
        try {
            socket.close();
        } catch (IOException gone) {
            // That was the aim.
        }
    }
}
