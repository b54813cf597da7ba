package dev.slipway.executor.ssh.login;

import dev.slipway.contracts.work.Connection;
import java.net.InetSocketAddress;
import java.security.PublicKey;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.AttributeRepository;
import org.apache.sshd.common.kex.KexProposalOption;
import org.jspecify.annotations.Nullable;

/** The terms of one TCP connection, and what its host showed. The SSH library's threads find it in the session. */
final class Handshake {
    private static final AttributeRepository.AttributeKey<Handshake> KEY = new AttributeRepository.AttributeKey<>();

    private final InetSocketAddress peer;
    private final @Nullable String forwardedAgent;
    private final HostTrust trust;
    private final List<String> algorithms;
    private final Credentials credentials;
    private volatile @Nullable PublicKey shown;
    private volatile @Nullable PublicKey bastionKey;
    private volatile boolean accepted;

    Handshake(Connection server, HostTrust trust, List<String> algorithms, Credentials credentials) {
        this.peer = InetSocketAddress.createUnresolved(server.host(), server.port());
        this.forwardedAgent = server.forwardAgent() ? server.agentSocket() : null;
        this.trust = trust;
        this.algorithms = algorithms;
        this.credentials = credentials;
    }

    static Handshake of(ClientSession session) {
        return Objects.requireNonNull(session.getConnectionContext().getAttribute(KEY));
    }

    AttributeRepository asContext() {
        return AttributeRepository.ofKeyValuePair(KEY, this);
    }

    /** The host as the user named it. */
    InetSocketAddress peer() {
        return peer;
    }

    /** The socket of the agent that steps may lend to the host. */
    Optional<String> forwardedAgent() {
        return Optional.ofNullable(forwardedAgent);
    }

    void passedThrough(PublicKey bastion) {
        bastionKey = bastion;
    }

    @Nullable
    PublicKey bastionKey() {
        return bastionKey;
    }

    /** The key of a host that has been logged in to. */
    PublicKey hostKey() {
        return Objects.requireNonNull(shown);
    }

    List<String> algorithms() {
        return algorithms;
    }

    boolean wantsCertificate() {
        return algorithms.equals(HostTrust.certificateAlgorithms());
    }

    Credentials credentials() {
        return credentials;
    }

    /** Later key exchanges of the same connection must show the key of the first. */
    boolean verify(PublicKey key) {
        PublicKey first = shown;
        if (first != null) {
            return accepted && new HostTrust(PublicKeys.plain(first), false, null).accepts(key);
        }
        shown = key;
        accepted = trust.accepts(key);
        return accepted;
    }

    @Nullable
    PublicKey shown() {
        return shown;
    }

    boolean accepted() {
        return accepted;
    }

    /** Whether the host showed a wrong key, or has none of the expected type. */
    boolean distrusted(ClientSession session) {
        if (shown != null) {
            return !accepted;
        }
        String available = session.getServerKexProposals().get(KexProposalOption.SERVERKEYS);
        return trust.expected() != null
                && available != null
                && Arrays.stream(available.split(",")).noneMatch(algorithms::contains);
    }
}
