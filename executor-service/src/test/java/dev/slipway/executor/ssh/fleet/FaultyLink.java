package dev.slipway.executor.ssh.fleet;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** A TCP relay in front of one host, which loses connections on demand. It listens at the host's address. */
public final class FaultyLink implements AutoCloseable {
    private final SshHost host;
    private final ServerSocket listener;
    private final Set<Socket> open = ConcurrentHashMap.newKeySet();
    private final Set<Socket> silenced = ConcurrentHashMap.newKeySet();
    private final AtomicLong allowance = new AtomicLong(Long.MAX_VALUE);
    private final AtomicInteger cuts = new AtomicInteger();
    private volatile Runnable fault = this::cut;

    public FaultyLink(SshHost host) {
        this.host = host;
        try {
            listener = new ServerSocket(0, 50, InetAddress.getByName(host.address()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Thread.ofPlatform().daemon().start(this::accept);
    }

    public int port() {
        return listener.getLocalPort();
    }

    /** Closes the connections that are open now. */
    public void cut() {
        cuts.incrementAndGet();
        List.copyOf(open).forEach(this::close);
    }

    /** Cuts once, when this many more bytes have gone to the host. */
    public void cutAfter(long bytes) {
        fault = this::cut;
        allowance.set(bytes);
    }

    /** Falls silent when this many more bytes have gone to the host. */
    public void silenceAfter(long bytes) {
        fault = this::silence;
        allowance.set(bytes);
    }

    public boolean isInUse() {
        return !open.isEmpty();
    }

    /** From now on the open connections carry nothing, and neither end is told. New ones work. */
    public void silence() {
        silenced.addAll(open);
    }

    public int cuts() {
        return cuts.get();
    }

    private void accept() {
        while (!listener.isClosed()) {
            Socket client = null;
            try {
                client = listener.accept();
                connect(client, new Socket(listener.getInetAddress(), host.port()));
            } catch (IOException closedOrHostDown) {
                if (client != null) {
                    close(client);
                }
            }
        }
    }

    private void connect(Socket client, Socket server) throws IOException {
        open.addAll(List.of(client, server));
        client.setTcpNoDelay(true);
        server.setTcpNoDelay(true);
        Thread.ofPlatform().daemon().start(() -> relay(client, server, true));
        Thread.ofPlatform().daemon().start(() -> relay(server, client, false));
    }

    private void relay(Socket from, Socket to, boolean counted) {
        byte[] buffer = new byte[1 << 14];
        try {
            for (int length; (length = from.getInputStream().read(buffer)) >= 0; ) {
                if (!silenced.contains(from)) {
                    to.getOutputStream().write(buffer, 0, length);
                }
                if (counted && allowance.addAndGet(-length) <= 0) {
                    allowance.set(Long.MAX_VALUE);
                    fault.run();
                }
            }
        } catch (IOException lost) {
            close(from);
        }
        if (!silenced.contains(from)) {
            close(from);
            close(to);
        }
    }

    private void close(Socket socket) {
        open.remove(socket);
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        cut();
    }
}
