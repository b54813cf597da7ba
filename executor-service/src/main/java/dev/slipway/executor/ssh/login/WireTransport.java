package dev.slipway.executor.ssh.login;

import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.common.AttributeRepository;
import org.apache.sshd.common.io.AbstractIoWriteFuture;
import org.apache.sshd.common.io.IoHandler;
import org.apache.sshd.common.io.IoService;
import org.apache.sshd.common.io.IoSession;
import org.apache.sshd.common.io.IoWriteFuture;
import org.apache.sshd.common.session.helpers.AbstractSession;
import org.apache.sshd.common.util.buffer.Buffer;
import org.apache.sshd.common.util.buffer.ByteArrayBuffer;
import org.apache.sshd.common.util.closeable.AbstractCloseable;
import org.apache.sshd.common.util.threads.ThreadUtils;
import org.jspecify.annotations.Nullable;

/**
 * Lets the SSH library speak over a {@link Wire}.
 *
 * <p>The library's own way through a bastion listens on a local port, which would let any user of this machine in.
 */
final class WireTransport extends AbstractCloseable implements IoSession {
    private final Wire wire;
    private final IoHandler handler;
    private final SocketAddress peer;
    private final Map<Object, Object> attributes = new ConcurrentHashMap<>();

    /** An empty element ends the writer. */
    private final BlockingQueue<Optional<Packet>> outgoing = new LinkedBlockingQueue<>();

    private static final class Packet extends AbstractIoWriteFuture {
        private final Buffer bytes;

        Packet(Buffer bytes) {
            super("packet", null);
            this.bytes = bytes;
        }

        void abandon() {
            setValue(new EOFException("the connection was closed"));
        }
    }

    private WireTransport(Wire wire, IoHandler handler, SocketAddress peer) {
        this.wire = wire;
        this.handler = handler;
        this.peer = peer;
    }

    /** Begins the key exchange. The session owns the wire from here on, even if this fails. */
    static HostSession begin(SshClient client, Wire wire, Handshake handshake) throws IOException {
        WireTransport transport = new WireTransport(wire, client.getSessionFactory(), handshake.peer());
        transport.setAttribute(AttributeRepository.class, handshake.asContext());
        try {
            transport.handler.sessionCreated(transport);
        } catch (Exception e) {
            transport.close(true);
            throw RefusedException.of(e);
        }
        transport.spawn("ssh-wire-writer", transport::write);
        transport.spawn("ssh-wire-reader", transport::read);
        return (HostSession) AbstractSession.getSession(transport);
    }

    private void spawn(String name, Callable<Boolean> loop) {
        Thread.ofVirtual().name(name).start(() -> {
            try {
                // Any other thread would be made to wait for a key exchange, which needs these two.
                ThreadUtils.runAsInternal(loop);
            } catch (Exception e) {
                fail(e);
            } finally {
                close(true);
            }
        });
    }

    private boolean read() throws Exception {
        for (byte[] bytes = wire.read(); bytes.length > 0; bytes = wire.read()) {
            handler.messageReceived(this, new ByteArrayBuffer(bytes));
        }
        return true;
    }

    private boolean write() throws IOException, InterruptedException {
        for (Optional<Packet> next = outgoing.take(); next.isPresent(); next = outgoing.take()) {
            Packet packet = next.get();
            try {
                wire.write(packet.bytes.array(), packet.bytes.rpos(), packet.bytes.available());
            } catch (IOException | InterruptedException | RuntimeException e) {
                packet.abandon();
                throw e;
            }
            packet.setValue(true);
        }
        return true;
    }

    private void fail(Exception cause) {
        if (!isClosing()) {
            AbstractSession.getSession(this).exceptionCaught(cause);
        }
    }

    @Override
    public IoWriteFuture writeBuffer(Buffer bytes) {
        Packet packet = new Packet(bytes);
        outgoing.add(Optional.of(packet));
        if (isClosing()) {
            packet.abandon();
        }
        return packet;
    }

    @Override
    protected void doCloseImmediately() {
        wire.close();
        outgoing.forEach(waiting -> waiting.ifPresent(Packet::abandon));
        outgoing.add(Optional.empty());
        super.doCloseImmediately();
        AbstractSession session = AbstractSession.getSession(this, true);
        if (session != null) {
            session.close(true);
        }
    }

    @Override
    public long getId() {
        return System.identityHashCode(this);
    }

    @Override
    public SocketAddress getRemoteAddress() {
        return peer;
    }

    @Override
    public SocketAddress getLocalAddress() {
        return InetSocketAddress.createUnresolved("localhost", 0);
    }

    @Override
    public @Nullable SocketAddress getAcceptanceAddress() {
        return null;
    }

    @Override
    public @Nullable Object getAttribute(Object key) {
        return attributes.get(key);
    }

    @Override
    public @Nullable Object setAttribute(Object key, Object value) {
        return attributes.put(key, value);
    }

    @Override
    public @Nullable Object setAttributeIfAbsent(Object key, Object value) {
        return attributes.putIfAbsent(key, value);
    }

    @Override
    public @Nullable Object removeAttribute(Object key) {
        return attributes.remove(key);
    }

    @Override
    public IoService getService() {
        throw onlyForServers();
    }

    @Override
    public void shutdownOutputStream() {
        throw onlyForServers();
    }

    @Override
    public void suspendRead() {
        throw onlyForServers();
    }

    @Override
    public void resumeRead() {
        throw onlyForServers();
    }

    private static UnsupportedOperationException onlyForServers() {
        return new UnsupportedOperationException("Only a server or a forwarded port needs this.");
    }
}
