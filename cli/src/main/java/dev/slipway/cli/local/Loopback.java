package dev.slipway.cli.local;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.UnknownHostException;
import org.jspecify.annotations.Nullable;

/** The one address at which the local server and a daemon's relay listen. */
public final class Loopback {
    private static final String HOST = "127.0.0.1";

    private Loopback() {}

    public static InetSocketAddress port(int port) {
        try {
            return new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port);
        } catch (UnknownHostException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    /** A port that was free a moment ago. */
    public static int freePort() {
        try (ServerSocket probe = new ServerSocket()) {
            probe.bind(port(0));
            return probe.getLocalPort();
        } catch (IOException e) {
            throw new LocalServerException("No port of " + HOST + " is free: " + e.getMessage(), e);
        }
    }

    /** Another loopback address does not count, since any program may listen there on the same port. */
    static boolean isHost(@Nullable String host) {
        try {
            // Java connects to a name's first address.
            return HOST.equals(host)
                    || ("localhost".equalsIgnoreCase(host)
                            && InetAddress.getAllByName("localhost")[0].equals(port(0).getAddress()));
        } catch (UnknownHostException e) {
            return false;
        }
    }
}
