package dev.slipway.executor.ssh.fleet;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;

/** Leads a port on loopback to a Unix socket. While nothing listens there, each connection is closed at once. */
final class SocketForwarder implements AutoCloseable {
    private final ServerSocketChannel listener;
    private final Path socket;

    SocketForwarder(Path socket) throws IOException {
        this.socket = socket;
        listener = ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        Thread.ofVirtual().start(this::accept);
    }

    int port() {
        return listener.socket().getLocalPort();
    }

    private void accept() {
        try {
            while (true) {
                SocketChannel client = listener.accept();
                Thread.ofVirtual().start(() -> forward(client));
            }
        } catch (IOException closed) {
            // The host is gone.
        }
    }

    private void forward(SocketChannel client) {
        try (client;
                SocketChannel server = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
            client.setOption(StandardSocketOptions.TCP_NODELAY, true);
            Thread.ofVirtual().start(() -> copy(client, server));
            copy(server, client);
        } catch (IOException down) {
            // The client sees the connection close.
        }
    }

    private static void copy(SocketChannel from, SocketChannel to) {
        ByteBuffer buffer = ByteBuffer.allocate(1 << 16);
        try (to) {
            while (from.read(buffer.clear()) >= 0) {
                buffer.flip();
                while (buffer.hasRemaining()) {
                    to.write(buffer);
                }
            }
        } catch (IOException cut) {
            // Closing one end makes the other direction end too.
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
