package dev.slipway.executor.ssh.login;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.sshd.agent.SshAgentConstants;
import org.apache.sshd.client.future.OpenFuture;
import org.apache.sshd.common.SshConstants;
import org.apache.sshd.common.channel.Channel;
import org.apache.sshd.common.channel.ChannelFactory;
import org.apache.sshd.common.channel.ChannelOutputStream;
import org.apache.sshd.common.session.Session;
import org.apache.sshd.common.util.buffer.Buffer;
import org.apache.sshd.common.util.buffer.ByteArrayBuffer;
import org.apache.sshd.server.channel.AbstractServerChannel;
import org.jspecify.annotations.Nullable;

/**
 * A host's connection to the caller's SSH agent.
 *
 * <p>It lists keys and signs, and only while a step has lent the agent. A host can neither add, remove nor lock keys.
 */
final class ForwardedAgent extends AbstractServerChannel {
    static final ChannelFactory FACTORY = new ChannelFactory() {
        @Override
        public String getName() {
            return "auth-agent@openssh.com";
        }

        @Override
        public @Nullable Channel createChannel(Session session) {
            HostSession host = (HostSession) session;
            return host.lentAgent().isPresent() ? new ForwardedAgent(host) : null;
        }
    };

    private static final Set<Byte> ALLOWED =
            Set.of(SshAgentConstants.SSH2_AGENTC_REQUEST_IDENTITIES, SshAgentConstants.SSH2_AGENTC_SIGN_REQUEST);
    private static final int LONGEST_REQUEST = 1 << 18;
    private static final byte[] END = {};

    private final HostSession host;
    private final BlockingQueue<byte[]> received = new LinkedBlockingQueue<>();

    private ForwardedAgent(HostSession host) {
        super(null);
        this.host = host;
    }

    @Override
    protected OpenFuture doInit(Buffer buffer) {
        addCloseFutureListener(closed -> received.add(END));
        Thread.ofVirtual().name("ssh-agent-forwarder").start(this::serve);
        return super.doInit(buffer);
    }

    private void serve() {
        Buffer pending = new ByteArrayBuffer();
        try (OutputStream out =
                new ChannelOutputStream(this, getRemoteWindow(), log, SshConstants.SSH_MSG_CHANNEL_DATA, false)) {
            for (byte[] bytes = received.take(); bytes.length > 0; bytes = received.take()) {
                pending.putRawBytes(bytes);
                while (holdsRequest(pending)) {
                    byte[] answer = answer(pending.getBytes());
                    out.write(framed(answer));
                    out.flush();
                }
                pending.compact();
                getLocalWindow().release(bytes.length);
            }
        } catch (IOException | InterruptedException | IllegalStateException e) {
            log.debug("A host's connection to the agent ended", e);
        } finally {
            close(false);
        }
    }

    private static boolean holdsRequest(Buffer pending) throws IOException {
        if (pending.available() < Integer.BYTES) {
            return false;
        }
        int length = ByteBuffer.wrap(pending.array()).getInt(pending.rpos());
        if (length < 1 || length > LONGEST_REQUEST) {
            throw new IOException("it is not a request to an agent");
        }
        return pending.available() >= Integer.BYTES + length;
    }

    private byte[] answer(byte[] request) throws IOException {
        Agent agent = host.lentAgent().orElse(null);
        if (agent == null || !ALLOWED.contains(request[0])) {
            return new byte[] {SshAgentConstants.SSH_AGENT_FAILURE};
        }
        return agent.request(new ByteArrayBuffer(framed(request))).getCompactData();
    }

    private static byte[] framed(byte[] message) {
        return ByteBuffer.allocate(Integer.BYTES + message.length)
                .putInt(message.length)
                .put(message)
                .array();
    }

    @Override
    protected void doWriteData(byte[] data, int offset, long length) {
        if (length > 0) {
            received.add(Arrays.copyOfRange(data, offset, offset + (int) length));
        }
    }

    @Override
    protected void doWriteExtendedData(byte[] data, int offset, long length) throws IOException {
        throw new IOException("an agent's channel has no second stream");
    }

    @Override
    public void handleEof() throws IOException {
        received.add(END);
        super.handleEof();
    }
}
