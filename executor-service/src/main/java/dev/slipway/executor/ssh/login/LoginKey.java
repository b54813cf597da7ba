package dev.slipway.executor.ssh.login;

import dev.slipway.contracts.crypto.Digests;
import dev.slipway.contracts.work.Connection;
import org.jspecify.annotations.Nullable;

/** Steps may share a login when their keys are equal, and each trusts the key that its host showed. */
public record LoginKey(String run, String endpoint, String user, String credentials) {
    public static LoginKey of(String run, Connection connection) {
        String credentials = Digests.id(
                part(connection.password()),
                part(connection.privateKey()),
                part(connection.privateKeyPassphrase()),
                part(connection.certificate()),
                part(connection.agentSocket()),
                part(connection.agentIdentity()));
        return new LoginKey(run, connection.endpoint(), connection.user(), credentials);
    }

    private static String part(@Nullable String value) {
        return value == null ? "" : "=" + value;
    }
}
