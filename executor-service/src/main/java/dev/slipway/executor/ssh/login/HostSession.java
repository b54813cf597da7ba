package dev.slipway.executor.ssh.login;

import java.net.SocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.sshd.client.ClientFactoryManager;
import org.apache.sshd.client.auth.UserAuthFactory;
import org.apache.sshd.client.session.ClientSessionImpl;
import org.apache.sshd.common.FactoryManager;
import org.apache.sshd.common.io.IoSession;
import org.apache.sshd.common.util.Readable;
import org.apache.sshd.common.util.buffer.Buffer;
import org.jspecify.annotations.Nullable;

/** An SSH session that offers its own host key algorithms, and knows when it last heard from the host. */
final class HostSession extends ClientSessionImpl {
    private final Set<Seat> lenders = ConcurrentHashMap.newKeySet();
    private volatile long lastHeard = System.nanoTime();
    private volatile @Nullable String farewell;

    HostSession(ClientFactoryManager client, IoSession transport) throws Exception {
        super(client, transport);
    }

    @Override
    protected String resolveAvailableSignaturesProposal(FactoryManager manager) {
        return String.join(",", Handshake.of(this).algorithms());
    }

    /** A host's certificate must bear this name, whatever carries the connection. */
    @Override
    public SocketAddress getConnectAddress() {
        return Handshake.of(this).peer();
    }

    /** The library asks while it constructs the session, before anyone could set them. */
    @Override
    public List<UserAuthFactory> getUserAuthFactories() {
        return Handshake.of(this).credentials().methods();
    }

    @Override
    public void messageReceived(Readable buffer) throws Exception {
        lastHeard = System.nanoTime();
        super.messageReceived(buffer);
    }

    @Override
    protected void handleDisconnect(int code, String message, String language, Buffer buffer) throws Exception {
        farewell = message;
        super.handleDisconnect(code, message, language, buffer);
    }

    void lendAgent(Seat lender, boolean lent) {
        if (lent) {
            lenders.add(lender);
        } else {
            lenders.remove(lender);
        }
    }

    Optional<Agent> lentAgent() {
        return lenders.isEmpty()
                ? Optional.empty()
                : Handshake.of(this).forwardedAgent().map(Agent::new);
    }

    /** Any traffic counts, because on a slow link a keep-alive queues behind an upload. */
    Duration silence() {
        return Duration.ofNanos(System.nanoTime() - lastHeard);
    }

    /** The reason that the host gave for disconnecting. */
    @Nullable
    String farewell() {
        return farewell;
    }
}
