package dev.slipway.executor.ssh.login;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.executor.control.StoppedException;
import dev.slipway.executor.control.Watch;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.sshd.client.channel.ChannelExec;
import org.apache.sshd.client.future.OpenFuture;
import org.apache.sshd.common.channel.StreamingChannel;
import org.apache.sshd.common.io.IoOutputStream;
import org.apache.sshd.common.io.IoWriteFuture;
import org.apache.sshd.common.session.ConnectionService;
import org.apache.sshd.common.util.buffer.Buffer;
import org.apache.sshd.common.util.buffer.ByteArrayBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A command running on a host, for one thread to talk to.
 *
 * <p>The SSH window opens only as that thread reads, so a slow reader holds back its own host and no other.
 */
public final class Command implements AutoCloseable {
    private static final int KEPT_COMPLAINT = 2048;
    private static final int READ_SIZE = 1 << 15;

    private final Channel channel;
    private final Queue<byte[]> received = new ConcurrentLinkedQueue<>();
    private final ByteArrayOutputStream complaint = new ByteArrayOutputStream();
    private volatile CompletableFuture<Void> news = new CompletableFuture<>();
    private volatile boolean ended;

    private Command(String commandLine) {
        channel = new Channel(commandLine);
        channel.setStreaming(StreamingChannel.Streaming.Async);
    }

    static Command start(HostSession session, String commandLine, Watch watch, Instant limit)
            throws IOException, TimeoutException, StoppedException, InterruptedException {
        Command command = new Command(commandLine);
        boolean started = false;
        try {
            command.open(session, watch, limit);
            started = true;
            return command;
        } catch (IllegalStateException e) {
            throw new IOException("the connection was closed", e);
        } finally {
            if (!started) {
                command.close();
            }
        }
    }

    private void open(HostSession session, Watch watch, Instant limit)
            throws IOException, TimeoutException, StoppedException, InterruptedException {
        channel.setAgentForwarding(Handshake.of(session).forwardedAgent().isPresent());
        session.getService(ConnectionService.class).registerChannel(channel);
        channel.addCloseFutureListener(closed -> end());
        OpenFuture opening = channel.open().addListener(opened -> announce());
        while (!opening.isDone() && !ended) {
            CompletableFuture<Void> next = listen();
            if (!opening.isDone() && !ended && !watch.await(next, limit)) {
                throw new TimeoutException();
            }
        }
        if (!opening.isOpened()) {
            throw new RefusedException("shell_unavailable", "the host refused to open a session");
        }
    }

    /** Returns when the bytes are sent, so the array may be used again. */
    public void write(byte[] bytes, int length, Watch watch)
            throws IOException, StoppedException, InterruptedException {
        watch.check();
        IoWriteFuture writing = channel.getAsyncIn().writeBuffer(new ByteArrayBuffer(bytes, 0, length));
        writing.addListener(written -> announce());
        while (!writing.isDone() && !ended) {
            CompletableFuture<Void> next = listen();
            if (!writing.isDone() && !ended) {
                watch.await(next, Instant.MAX);
            }
        }
        if (!writing.isWritten()) {
            throw new EOFException("the connection was closed");
        }
    }

    /** The next of the command's standard output, or null if none came before {@code limit}. */
    public byte @Nullable [] read(Watch watch, Instant limit)
            throws IOException, StoppedException, InterruptedException {
        watch.check();
        while (received.isEmpty()) {
            CompletableFuture<Void> next = listen();
            boolean over = ended;
            if (!received.isEmpty()) {
                break;
            }
            if (over) {
                throw new EOFException("the connection was closed");
            }
            if (!watch.await(next, limit)) {
                return null;
            }
        }
        ByteArrayOutputStream chunks = new ByteArrayOutputStream();
        while (chunks.size() < READ_SIZE && !received.isEmpty()) {
            chunks.writeBytes(received.remove());
        }
        if (channel.isOpen()) {
            channel.getLocalWindow().release(chunks.size());
        }
        return chunks.toByteArray();
    }

    public boolean isOpen() {
        return !ended;
    }

    /** The start of what the command wrote to its standard error. */
    public String complaint() {
        return complaint.toString(UTF_8);
    }

    /** Whoever waits must look at its condition again after this, and only then wait. */
    private CompletableFuture<Void> listen() {
        CompletableFuture<Void> next = new CompletableFuture<>();
        news = next;
        return next;
    }

    private void announce() {
        news.complete(null);
    }

    private void end() {
        ended = true;
        announce();
    }

    @Override
    public void close() {
        IoOutputStream input = channel.getAsyncIn();
        if (input != null) {
            // A graceful close would wait for a write that the host may never take.
            input.close(true);
        }
        channel.close(input == null);
    }

    private final class Channel extends ChannelExec {
        Channel(String commandLine) {
            super(commandLine, null, Map.of());
        }

        @Override
        protected void doWriteData(byte[] data, int offset, long length) {
            if (!isClosing()) {
                received.add(Arrays.copyOfRange(data, offset, offset + (int) length));
                announce();
            }
        }

        @Override
        protected void doWriteExtendedData(byte[] data, int offset, long length) throws IOException {
            complaint.write(data, offset, (int) Math.min(length, KEPT_COMPLAINT - complaint.size()));
            getLocalWindow().release(length);
        }

        /** The host keeps a channel open while any process holds it, but the command's last words may still come. */
        @Override
        protected void handleChannelRequest(String request, boolean wantReply, Buffer buffer) throws IOException {
            if (request.startsWith("exit-")) {
                CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS, Runnable::run)
                        .execute(Command.this::end);
            }
            super.handleChannelRequest(request, wantReply, buffer);
        }

        /** The library would first wait for a pending write, to which a closed channel never gives a window. */
        @Override
        public void handleClose() throws IOException {
            end();
            super.handleClose();
        }
    }
}
