package dev.slipway.executor.ssh.fleet;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** Ends TLS in front of a port, with a self-signed certificate. */
public final class TlsFront implements AutoCloseable {
    private static final String PASSWORD = "for-tests";

    private final SSLContext context = SSLContext.getInstance("TLS");
    private final ServerSocket listener;

    /** It listens at the same address as the port behind it, whichever address the certificate is for. */
    public TlsFront(Path directory, String certified, String address, int behind)
            throws IOException, GeneralSecurityException {
        Path file = directory.resolve(certified + ".p12");
        Programs.run(
                "sh",
                "-c",
                "\"$0\" -genkeypair -keyalg EC -dname CN=proxy -ext \"san=ip:$1\" -keystore \"$2\" -storepass \"$3\"",
                Path.of(System.getProperty("java.home"), "bin", "keytool"),
                certified,
                file,
                PASSWORD);
        KeyStore store = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
        KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
        keys.init(store, PASSWORD.toCharArray());
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        listener = context.getServerSocketFactory().createServerSocket(0, 50, InetAddress.getByName(address));
        Thread.ofPlatform().daemon().start(() -> accept(behind));
    }

    /** It trusts this front's certificate, and no other. */
    public SSLContext context() {
        return context;
    }

    public int port() {
        return listener.getLocalPort();
    }

    private void accept(int behind) {
        try {
            while (true) {
                Socket client = listener.accept();
                Socket server = new Socket(listener.getInetAddress(), behind);
                Thread.ofPlatform().daemon().start(() -> relay(client, server));
                Thread.ofPlatform().daemon().start(() -> relay(server, client));
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    private static void relay(Socket from, Socket to) {
        try (from;
                to) {
            from.getInputStream().transferTo(to.getOutputStream());
        } catch (IOException lost) {
            // Both ends are closed, which is how the client learns of it.
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
