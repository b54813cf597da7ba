package dev.slipway.contracts.work;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to reach a host over SSH.
 *
 * @param host a name or an address, without brackets
 * @param timeout how long to go on trying to log in
 * @param agentSocket the caller's SSH agent, if it is to be used
 * @param reuse whether a step may use an earlier step's login
 * @param bastion the host through which this one is reached. It has no bastion or proxy of its own.
 * @param forwardAgent whether the host may use the agent while a step runs
 */
public record Connection(
        String host,
        int port,
        String user,
        @Nullable String password,
        @Nullable String privateKey,
        @Nullable String privateKeyPassphrase,
        @Nullable String certificate,
        @Nullable String hostKey,
        @Nullable String agentSocket,
        @Nullable String agentIdentity,
        @Nullable String scriptPath,
        Duration timeout,
        boolean reuse,
        boolean windows,
        @Nullable String sudoPassword,
        @Nullable Connection bastion,
        @Nullable Proxy proxy,
        boolean forwardAgent) {
    /** An HTTP proxy that is asked to CONNECT to the bastion, or else to the host. */
    public record Proxy(
            boolean tls,
            String host,
            int port,
            @Nullable String user,
            @Nullable String password) {
        @Override
        public String toString() {
            return "Proxy[" + host + "]";
        }
    }

    /** Tells one machine from another. The same private address behind two bastions is two machines. */
    public String endpoint() {
        return bastion == null ? address() : address() + " via " + bastion.address();
    }

    public String address() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }

    @Override
    public String toString() {
        return user + "@" + endpoint();
    }

    /** The bastion gets the agent too. */
    public Connection withAgent(String socket) {
        return with(socket, timeout, bastion == null ? null : bastion.withAgent(socket));
    }

    /** Gives up logging in after this time, if not sooner. */
    public Connection within(Duration limit) {
        return with(agentSocket, Collections.min(List.of(timeout, limit)), bastion);
    }

    private Connection with(@Nullable String socket, Duration limit, @Nullable Connection through) {
        return new Connection(
                host,
                port,
                user,
                password,
                privateKey,
                privateKeyPassphrase,
                certificate,
                hostKey,
                socket,
                agentIdentity,
                scriptPath,
                limit,
                reuse,
                windows,
                sudoPassword,
                through,
                proxy,
                forwardAgent);
    }
}
