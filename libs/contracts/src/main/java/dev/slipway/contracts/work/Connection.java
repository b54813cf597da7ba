package dev.slipway.contracts.work;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How to reach a host over SSH.
 *
 * @param host a name or an address, without brackets
 * @param timeout how long to go on trying to log in
 * @param agentSocket the caller's SSH agent, if it is to be used
 * @param reuse whether a step may use an earlier step's login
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
        boolean reuse) {

    public String endpoint() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }

    @Override
    public String toString() {
        return user + "@" + endpoint();
    }

    public Connection withAgent(String socket) {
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
                timeout,
                reuse);
    }
}
