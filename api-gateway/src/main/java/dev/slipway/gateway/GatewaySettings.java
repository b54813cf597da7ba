package dev.slipway.gateway;

import dev.slipway.contracts.access.Role;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.util.Optional;

/** The gateway's settings. */
@ConfigMapping(prefix = "slipway.gateway")
public interface GatewaySettings {
    /** Whether this is the local server, whose runs act with their caller's environment. */
    @WithDefault("false")
    boolean local();

    /** Whether other runs may do local work on executors. */
    @WithDefault("${slipway.local-work:false}")
    boolean localWork();

    /** What a client with no token may do on the routes of Consul-Terraform-Sync. */
    Optional<Role> anonymousRole();
}
