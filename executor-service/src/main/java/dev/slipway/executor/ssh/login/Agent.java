package dev.slipway.executor.ssh.login;

import java.io.EOFException;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.security.PublicKey;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.sshd.agent.common.AbstractAgentProxy;
import org.apache.sshd.client.auth.pubkey.KeyAgentIdentity;
import org.apache.sshd.client.auth.pubkey.PublicKeyIdentity;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.session.SessionContext;
import org.apache.sshd.common.util.buffer.Buffer;
import org.apache.sshd.common.util.buffer.ByteArrayBuffer;
import org.jspecify.annotations.Nullable;

/** An SSH agent behind a Unix socket. Each request has a connection of its own, so there is nothing to close. */
final class Agent extends AbstractAgentProxy {
    /** Signing holds one of the client's few I/O threads. */
    private static final long ANSWER_SECONDS = 10;

    private static final int LONGEST_ANSWER = 1 << 20;

    private final String socket;

    Agent(String socket) {
        super(null);
        this.socket = socket;
    }

    /** The agent's keys, with the preferred one first: a host allows only a few tries. */
    List<PublicKeyIdentity> identities(@Nullable String preferred) throws IOException {
        List<Map.Entry<PublicKey, String>> keys = new ArrayList<>();
        getIdentities().forEach(keys::add);
        if (preferred != null) {
            keys.sort(Comparator.comparing(key -> !names(preferred, key.getKey(), key.getValue())));
        }
        return keys.stream()
                .<PublicKeyIdentity>map(key -> new Identity(key.getKey(), key.getValue()))
                .toList();
    }

    private static boolean names(String wanted, PublicKey key, String comment) {
        return wanted.equals(comment)
                || fileName(wanted).equals(fileName(comment))
                || wanted.equals(KeyUtils.getFingerPrint(PublicKeys.plain(key)))
                || PublicKeys.parse(wanted)
                        .filter(given -> KeyUtils.compareKeys(given, PublicKeys.plain(key)))
                        .isPresent();
    }

    private static String fileName(String path) {
        return path.substring(path.lastIndexOf('/') + 1).replaceFirst("\\.pub$", "");
    }

    @Override
    public boolean isOpen() {
        return true;
    }

    @Override
    protected Buffer request(Buffer request) throws IOException {
        CompletableFuture<Void> answered = new CompletableFuture<>();
        try (SocketChannel channel = SocketChannel.open(StandardProtocolFamily.UNIX)) {
            // A Unix socket has no read timeout, but closing it ends the read.
            var unused = answered.orTimeout(ANSWER_SECONDS, TimeUnit.SECONDS).exceptionally(late -> {
                abort(channel);
                return null;
            });
            channel.connect(UnixDomainSocketAddress.of(socket));
            channel.write(ByteBuffer.wrap(request.array(), request.rpos(), request.available()));
            int length = ByteBuffer.wrap(read(channel, Integer.BYTES)).getInt();
            if (length < 1 || length > LONGEST_ANSWER) {
                throw new IOException("it is not an SSH agent");
            }
            return new ByteArrayBuffer(read(channel, length));
        } catch (IOException e) {
            if (answered.isCompletedExceptionally()) {
                throw new IOException("the SSH agent did not answer");
            }
            throw e;
        } finally {
            answered.complete(null);
        }
    }

    private void abort(SocketChannel channel) {
        try {
            channel.close();
        } catch (IOException e) {
            log.debug("The agent's socket did not close", e);
        }
    }

    private static byte[] read(SocketChannel channel, int length) throws IOException {
        byte[] bytes = new byte[length];
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        while (buffer.hasRemaining()) {
            if (channel.read(buffer) < 0) {
                throw new EOFException("the SSH agent closed the connection");
            }
        }
        return bytes;
    }

    /** An agent names a certificate's signature after the bare key, and the library takes that for a mismatch. */
    private final class Identity extends KeyAgentIdentity {
        Identity(PublicKey key, String comment) {
            super(Agent.this, key, comment);
        }

        @Override
        public Map.Entry<String, byte[]> sign(SessionContext session, String algorithm, byte[] data) throws Exception {
            return Map.entry(algorithm, super.sign(session, algorithm, data).getValue());
        }
    }
}
