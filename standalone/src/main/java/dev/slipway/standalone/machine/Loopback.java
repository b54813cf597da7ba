package dev.slipway.standalone.machine;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Ports on the one address at which the local server listens. */
public final class Loopback {
    public static final String HOST = "127.0.0.1";

    // A port stays unbound for some seconds after it is picked, so the kernel could offer it again.
    private static final Set<Integer> PICKED = ConcurrentHashMap.newKeySet();

    private Loopback() {}

    public static int freePort() throws IOException {
        int port;
        do {
            port = bind(0);
        } while (!PICKED.add(port));
        return port;
    }

    /** Throws unless a server could listen on the port now. */
    public static void reserve(int port) throws IOException {
        PICKED.add(bind(port));
    }

    private static int bind(int port) throws IOException {
        try (ServerSocket socket = new ServerSocket()) {
            socket.setReuseAddress(true);
            socket.bind(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port));
            return socket.getLocalPort();
        }
    }
}
