package dev.slipway.executor.ssh;

import dev.slipway.contracts.work.Connection;
import dev.slipway.contracts.work.HostIdentity;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.ssh.login.HostTrust;
import java.util.Optional;

/** Where a host is, and which key it must show. */
record Route(Connection connection, HostTrust trust) {
    /** The same host, which from now on must show the key that it has just shown. */
    Route pinnedTo(HostIdentity host) throws FailureException {
        return !trust.isOpenToAnyKey()
                ? this
                : new Route(connection, HostTrust.of(connection, Optional.of(host.hostKey())));
    }
}
