package dev.slipway.systemtests.bench;

import dev.slipway.executor.ssh.fleet.SshFleet;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** A proxy at another port of each host's address, which holds every byte for half of a round trip. */
final class DistantNetwork implements AutoCloseable {
    /** One with no bytes ends its direction. */
    private static final class Packet {
        final byte[] bytes;
        final long due;

        Packet(byte[] bytes, long due) {
            this.bytes = bytes;
            this.due = due;
        }
    }

    private final List<ServerSocket> listeners = new ArrayList<>();
    private final long oneWayNanos;

    DistantNetwork(SshFleet fleet, Duration roundTrip) throws IOException {
        this.oneWayNanos = roundTrip.toNanos() / 2;
        for (String address : fleet.addresses()) {
            ServerSocket listener =
                    new ServerSocket(listeners.isEmpty() ? 0 : port(), 64, InetAddress.getByName(address));
            listeners.add(listener);
            Thread.startVirtualThread(() -> serve(listener, fleet.port()));
        }
    }

    int port() {
        return listeners.getFirst().getLocalPort();
    }

    @Override
    public void close() throws IOException {
        for (ServerSocket listener : listeners) {
            listener.close();
        }
    }

    private void serve(ServerSocket listener, int hostPort) {
        try {
            while (true) {
                Socket client = listener.accept();
                Thread.startVirtualThread(() -> connect(client, hostPort));
            }
        } catch (IOException closed) {
            // The benchmark is over.
        }
    }

    private void connect(Socket client, int hostPort) {
        try (client) {
            // A host hears of a connection with the third packet of TCP's handshake.
            Thread.sleep(Duration.ofNanos(3 * oneWayNanos));
            try (Socket host = new Socket(client.getLocalAddress(), hostPort)) {
                Thread back = Thread.startVirtualThread(() -> carry(host, client));
                carry(client, host);
                back.join();
            }
        } catch (IOException | InterruptedException e) {
            // The client finds its connection closed.
        }
    }

    private void carry(Socket from, Socket to) {
        BlockingQueue<Packet> underWay = new LinkedBlockingQueue<>();
        Thread.startVirtualThread(() -> receive(from, underWay));
        try {
            to.setTcpNoDelay(true);
            for (Packet packet = underWay.take(); packet.bytes.length > 0; packet = underWay.take()) {
                Thread.sleep(Duration.ofNanos(packet.due - System.nanoTime()));
                to.getOutputStream().write(packet.bytes);
            }
            to.shutdownOutput();
        } catch (IOException | InterruptedException e) {
            // The other end has gone.
        }
    }

    private void receive(Socket from, BlockingQueue<Packet> underWay) {
        byte[] buffer = new byte[1 << 16];
        try {
            for (int length; (length = from.getInputStream().read(buffer)) > 0; ) {
                underWay.add(new Packet(Arrays.copyOf(buffer, length), System.nanoTime() + oneWayNanos));
            }
        } catch (IOException reset) {
            // It ends like any other.
        }
        underWay.add(new Packet(new byte[0], 0));
    }
}
