package dev.slipway.executor.ssh.login;

import dev.slipway.contracts.crypto.Digests;
import dev.slipway.contracts.work.Connection;
import org.jspecify.annotations.Nullable;

/**
 * Steps may share a login when their keys are equal, and each trusts the key that its host showed.
 *
 * @param credentials a digest of what is offered, and of the hops before the host
 * @param forTunnels it is a bastion's, and runs no command
 */
public record LoginKey(String run, String endpoint, String user, String credentials, boolean forTunnels) {
    public static LoginKey of(String run, Connection connection) {
        String credentials = digest(connection, connection.proxy());
        return new LoginKey(run, connection.endpoint(), connection.user(), credentials, false);
    }

    static LoginKey ofBastion(String run, Connection bastion, Connection.@Nullable Proxy proxy) {
        return new LoginKey(run, bastion.endpoint(), bastion.user(), digest(bastion, proxy), true);
    }

    private static String digest(Connection connection, Connection.@Nullable Proxy proxy) {
        Connection bastion = connection.bastion();
        return Digests.id(
                connection.user(),
                part(connection.password()),
                part(connection.privateKey()),
                part(connection.privateKeyPassphrase()),
                part(connection.certificate()),
                part(connection.agentSocket()),
                part(connection.agentIdentity()),
                Boolean.toString(connection.forwardAgent()),
                bastion == null ? "" : digest(bastion, null),
                proxy == null ? "" : digest(proxy));
    }

    private static String digest(Connection.Proxy proxy) {
        return Digests.id(proxy.host(), proxy.tls() + ":" + proxy.port(), part(proxy.user()), part(proxy.password()));
    }

    private static String part(@Nullable String value) {
        return value == null ? "" : "=" + value;
    }
}
