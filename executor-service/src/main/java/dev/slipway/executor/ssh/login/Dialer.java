package dev.slipway.executor.ssh.login;

import dev.slipway.contracts.work.Connection;
import dev.slipway.executor.control.FailureException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.future.AuthFuture;
import org.apache.sshd.client.future.ConnectFuture;
import org.apache.sshd.common.SshConstants;
import org.apache.sshd.common.SshException;
import org.jspecify.annotations.Nullable;

/** Makes one try to log in to a host. */
final class Dialer implements AutoCloseable {
    private static final Duration CONNECT_LIMIT = Duration.ofSeconds(15);
    private static final Duration HANDSHAKE_LIMIT = Duration.ofSeconds(60);

    private final Duration keepAlive;
    private final PrivateKeys keys = new PrivateKeys();
    private final Turnstiles turnstiles = new Turnstiles();
    private final ReentrantLock lock = new ReentrantLock();
    private @Nullable SshClient client;
    private boolean closed;

    Dialer(Duration keepAlive) {
        this.keepAlive = keepAlive;
    }

    HostSession dial(Itinerary way) throws IOException, FailureException, InterruptedException {
        Connection server = way.server();
        HostTrust trust = way.trust();
        Credentials credentials = new Credentials(server, keys.of(server));
        try (var unused = turnstiles.enter(server.endpoint())) {
            Handshake plain = new Handshake(server, trust, trust.algorithms(), credentials);
            Optional<HostSession> session = logIn(way, plain);
            if (session.isEmpty() && trust.configured()) {
                // Nothing in a host_key says whether it is the host's own or an authority's.
                session = logIn(way, new Handshake(server, trust, HostTrust.certificateAlgorithms(), credentials));
            }
            return session.orElseThrow(() -> trust.mismatch(server.endpoint(), plain.shown()));
        }
    }

    void forgetKeys() {
        keys.forget();
    }

    /** Empty if the host's key is not the expected one. No credential has been sent then. */
    private Optional<HostSession> logIn(Itinerary way, Handshake handshake)
            throws IOException, FailureException, InterruptedException {
        Connection connection = way.server();
        HostSession session = connect(way, handshake);
        try {
            session.setUsername(connection.user());
            if (connection.password() != null) {
                session.addPasswordIdentity(connection.password());
            }
            AuthFuture login = session.auth();
            if (!Futures.await(login, HANDSHAKE_LIMIT)) {
                throw RefusedException.unreachable("the port is open, but no SSH login was completed");
            }
            login.verify();
            return Optional.of(session);
        } catch (IOException | IllegalStateException e) {
            session.close(true);
            if (handshake.distrusted(session)) {
                return Optional.empty();
            }
            if (handshake.wantsCertificate() && hasCode(e, SshConstants.SSH2_DISCONNECT_KEY_EXCHANGE_FAILED)) {
                throw new FailureException(
                        "host_key_mismatch",
                        "host_key is not the key of " + connection.endpoint() + ", and its certificate is not valid: "
                                + RefusedException.of(e).getMessage() + ".");
            }
            throw explain(e, session, handshake);
        } catch (InterruptedException | RuntimeException e) {
            session.close(true);
            throw e;
        }
    }

    private static boolean hasCode(Exception failure, int code) {
        return failure instanceof SshException ssh && ssh.getDisconnectCode() == code;
    }

    private static RefusedException explain(Exception failure, HostSession session, Handshake handshake) {
        String farewell = session.farewell();
        boolean exhausted = hasCode(failure, SshConstants.SSH2_DISCONNECT_NO_MORE_AUTH_METHODS_AVAILABLE);
        if (exhausted || (farewell != null && farewell.toLowerCase(Locale.ROOT).contains("authentication"))) {
            return handshake.credentials().refusal();
        }
        if (farewell != null) {
            return RefusedException.unreachable("the host disconnected: " + farewell);
        }
        RefusedException refusal = RefusedException.of(failure);
        if (refusal.getMessage().matches("(?is).*(closed|closing|reset|broken pipe).*")) {
            return RefusedException.unreachable(
                    "the host closed the connection " + (handshake.accepted() ? "during" : "before") + " the login");
        }
        return refusal;
    }

    private HostSession connect(Itinerary way, Handshake handshake)
            throws IOException, FailureException, InterruptedException {
        SshClient started = client();
        if (way.bastion() != null) {
            Bastion.Passage passage = way.bastion().reach(way.server(), CONNECT_LIMIT);
            handshake.passedThrough(passage.key());
            return WireTransport.begin(started, passage.wire(), handshake);
        }
        if (way.proxy() != null) {
            return WireTransport.begin(started, HttpProxy.reach(way.proxy(), way.server(), CONNECT_LIMIT), handshake);
        }
        return connectDirectly(way.server(), handshake);
    }

    private HostSession connectDirectly(Connection connection, Handshake handshake)
            throws IOException, InterruptedException {
        RefusedException refusal = null;
        for (InetAddress address : resolve(connection.host())) {
            InetSocketAddress target = new InetSocketAddress(address, connection.port());
            ConnectFuture connecting = client().connect(connection.user(), target, handshake.asContext(), null);
            try {
                if (Futures.await(connecting, CONNECT_LIMIT) && connecting.isConnected()) {
                    return (HostSession) connecting.getSession();
                }
            } catch (InterruptedException e) {
                abandon(connecting);
                throw e;
            }
            Throwable failure = connecting.getException();
            abandon(connecting);
            refusal = failure == null ? RefusedException.unreachable("no answer") : RefusedException.of(failure);
        }
        throw refusal == null ? RefusedException.unreachable("the name has no address") : refusal;
    }

    private static void abandon(ConnectFuture connecting) {
        connecting.cancel();
        if (connecting.isConnected()) {
            connecting.getSession().close(true);
        }
    }

    static List<InetAddress> resolve(String host) throws RefusedException {
        try {
            return List.of(InetAddress.getAllByName(host));
        } catch (UnknownHostException e) {
            throw RefusedException.unreachable("the name " + host + " does not resolve");
        }
    }

    private SshClient client() throws IOException {
        lock.lock();
        try {
            if (closed) {
                throw new IOException("the executor is stopping");
            }
            if (client == null) {
                client = Clients.start(keepAlive);
            }
            return client;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public void close() {
        lock.lock();
        try {
            closed = true;
            if (client != null) {
                client.stop();
            }
        } finally {
            lock.unlock();
        }
    }
}
