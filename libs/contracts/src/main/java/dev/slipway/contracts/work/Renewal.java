package dev.slipway.contracts.work;

import java.util.List;

/** An executor keeps a lease, and stores the hosts that it has met since it last did. */
public record Renewal(String batch, long fence, List<HostIdentity> hosts) {}
