package dev.slipway.gateway.http;

import dev.slipway.contracts.access.Identity;
import dev.slipway.contracts.access.Role;
import dev.slipway.contracts.state.RefusedException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * What a request has proved.
 *
 * @param expiresAt absent if it holds for ever
 * @param session absent unless a cookie proved it
 */
public record Pass(
        Identity identity,
        @Nullable Instant expiresAt,
        @Nullable Session session) {
    public record Session(String id, String csrfToken) {
        @Override
        public String toString() {
            return id;
        }
    }

    public static RefusedException unauthorized(String message) {
        return new RefusedException(401, "unauthorized", message);
    }

    public static RefusedException forbidden(String message) {
        return new RefusedException(403, "forbidden", message);
    }

    /** When something that is made with this pass, and must not outlast it, is to end. */
    public Instant atMost(Duration lifetime) {
        Instant end = Instant.now().plus(lifetime).truncatedTo(ChronoUnit.SECONDS);
        return expiresAt != null && expiresAt.isBefore(end) ? expiresAt : end;
    }

    public void requireRole(Role needed) {
        Role role = identity.grant().role();
        if (!role.includes(needed)) {
            throw forbidden("This needs the role " + needed.wireName() + ", and " + who() + " has the role "
                    + role.wireName() + ".");
        }
    }

    /** The refusal does not name the stack, which the caller may know only by a run's id. */
    public void requireStack(String stack) {
        if (!identity.grant().reachesStack(stack)) {
            throw forbidden("This is about another stack. " + stacks());
        }
    }

    public void requireEveryStack() {
        if (!identity.grant().stacks().isEmpty()) {
            throw forbidden("This is about every stack. " + stacks());
        }
    }

    public void requirePool(String pool) {
        if (!identity.grant().reachesPool(pool)) {
            throw forbidden("This involves the pool \"" + pool + "\". " + pools());
        }
    }

    public void requireEveryPool() {
        if (!identity.grant().pools().isEmpty()) {
            throw forbidden("This is about every pool. " + pools());
        }
    }

    private String stacks() {
        return "The stacks of " + who() + " are "
                + String.join(", ", identity.grant().stacks()) + ".";
    }

    private String pools() {
        return "The pools of " + who() + " are "
                + String.join(", ", identity.grant().pools()) + ".";
    }

    private String who() {
        return "\"" + identity.name() + "\"";
    }
}
