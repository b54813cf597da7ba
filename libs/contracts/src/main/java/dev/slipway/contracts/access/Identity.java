package dev.slipway.contracts.access;

import dev.slipway.contracts.WireName;
import org.jspecify.annotations.Nullable;

/**
 * A caller that has been recognised.
 *
 * @param id what the rate limit counts by, and what tells two tokens of one name apart
 * @param requestsPerSecond absent for the server's limit
 */
public record Identity(
        String id,
        String name,
        Kind kind,
        Grant grant,
        @Nullable Integer requestsPerSecond) {
    public static final Identity ADMIN =
            new Identity("admin", "admin", Kind.ADMIN_TOKEN, Grant.everywhere(Role.ADMIN), null);

    /** How it was recognised. A session has the kind of what it was opened with. */
    public enum Kind implements WireName {
        ADMIN_TOKEN,
        TOKEN,
        OIDC,
        ANONYMOUS
    }

    public static Identity anonymous(String address, Role role) {
        return new Identity("anonymous:" + address, "anonymous", Kind.ANONYMOUS, Grant.everywhere(role), null);
    }
}
