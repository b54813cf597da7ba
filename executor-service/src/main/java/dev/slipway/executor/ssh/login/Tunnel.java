package dev.slipway.executor.ssh.login;

import dev.slipway.contracts.work.Connection;
import java.io.EOFException;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.sshd.client.channel.ChannelDirectTcpip;
import org.apache.sshd.client.future.OpenFuture;
import org.apache.sshd.common.SshConstants;
import org.apache.sshd.common.channel.StreamingChannel;
import org.apache.sshd.common.channel.exception.SshChannelOpenException;
import org.apache.sshd.common.io.IoOutputStream;
import org.apache.sshd.common.io.IoWriteFuture;
import org.apache.sshd.common.session.ConnectionService;
import org.apache.sshd.common.util.buffer.ByteArrayBuffer;
import org.apache.sshd.common.util.net.SshdSocketAddress;

/** A bastion's channel to a host's port. The bastion resolves the host's name. */
final class Tunnel implements Wire {
    private static final byte[] END = {};

    private final Seat seat;
    private final Channel channel;
    private final BlockingQueue<byte[]> received = new LinkedBlockingQueue<>();
    private final Semaphore writable = new Semaphore(0);
    private final AtomicBoolean closed = new AtomicBoolean();

    /** Closing the tunnel gives up the seat. */
    Tunnel(Seat seat, Connection target) {
        this.seat = seat;
        this.channel = new Channel(new SshdSocketAddress(target.host(), target.port()));
        channel.setStreaming(StreamingChannel.Streaming.Async);
    }

    void open(HostSession bastion, Duration limit) throws IOException, InterruptedException {
        bastion.getService(ConnectionService.class).registerChannel(channel);
        channel.addCloseFutureListener(unused -> end());
        // A channel cannot be closed before the bastion has answered, which it may do long after the limit.
        OpenFuture opening = channel.open().addListener(unused -> {
            if (closed.get()) {
                closeChannel();
            }
        });
        if (!Futures.await(opening, limit)) {
            throw RefusedException.unreachable("no answer");
        }
        if (opening.getException() instanceof SshChannelOpenException refusal) {
            throw RefusedException.unreachable(
                    refusal.getReasonCode() == SshConstants.SSH_OPEN_ADMINISTRATIVELY_PROHIBITED
                            ? "it does not allow forwarding there (see AllowTcpForwarding and PermitOpen in its"
                                    + " sshd_config, and the key's options)"
                            : RefusedException.quoted(refusal.getMessage()));
        }
        if (!opening.isOpened()) {
            throw new EOFException("the connection was closed");
        }
    }

    @Override
    public byte[] read() throws IOException, InterruptedException {
        byte[] bytes = received.take();
        if (bytes.length > 0 && channel.isOpen()) {
            channel.getLocalWindow().release(bytes.length);
        }
        return bytes;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException, InterruptedException {
        IoWriteFuture writing = channel.getAsyncIn().writeBuffer(new ByteArrayBuffer(bytes, offset, length));
        writing.addListener(unused -> writable.release());
        writable.acquire();
        if (!writing.isWritten()) {
            throw new EOFException("the connection was closed");
        }
    }

    private void end() {
        received.add(END);
        writable.release();
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            end();
            closeChannel();
            // The library may hold its locks here, and the pool's lock must come before those.
            Thread.ofVirtual().name("ssh-tunnel-closer").start(seat::close);
        }
    }

    private void closeChannel() {
        IoOutputStream output = channel.getAsyncIn();
        if (output != null) {
            // A graceful close would wait for a write that the host may never take.
            output.close(true);
            channel.close(false);
        }
    }

    private final class Channel extends ChannelDirectTcpip {
        Channel(SshdSocketAddress target) {
            super(SshdSocketAddress.LOCALHOST_ADDRESS, target);
        }

        @Override
        protected void doWriteData(byte[] data, int offset, long length) {
            if (length > 0 && !closed.get()) {
                received.add(Arrays.copyOfRange(data, offset, offset + (int) length));
            }
        }

        @Override
        public void handleEof() throws IOException {
            received.add(END);
            super.handleEof();
        }
    }
}
