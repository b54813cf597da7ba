package dev.slipway.executor.ssh.login;

import dev.slipway.contracts.work.Connection;
import org.jspecify.annotations.Nullable;

/** A server to log in to, and the last hop before it. With neither a bastion nor a proxy it is dialled directly. */
record Itinerary(
        Connection server, HostTrust trust, @Nullable Bastion bastion, Connection.@Nullable Proxy proxy) {}
