package dev.slipway.state.callers;

import dev.slipway.contracts.state.RefusedException;
import dev.slipway.contracts.state.StateClient;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a credential is good for.
 *
 * @param title its holder, as a message names it
 * @param pool the one pool whose steps it may work on, if it is so limited
 */
public record Peer(String title, Set<Role> roles, @Nullable String pool) {
    static final Peer GATEWAY = new Peer("the gateway", Set.of(Role.GATEWAY), null);
    static final Peer PLANNER = new Peer("the planner", Set.of(Role.PLANNER), null);
    static final Peer ANY = new Peer("every service", Set.of(Role.values()), null);

    static Peer executorOf(String pool) {
        return new Peer("the executors of the pool \"" + pool + "\"", Set.of(Role.EXECUTOR), pool);
    }

    public boolean serves(String other) {
        return pool == null || pool.equals(other);
    }

    public void requirePool(String other) {
        if (!serves(other)) {
            throw refusal("cannot be used in the pool \"" + other + "\"");
        }
    }

    public void requireRoute(Class<?> owner, Method route) {
        CalledBy rule = route.isAnnotationPresent(CalledBy.class)
                ? route.getAnnotation(CalledBy.class)
                : owner.getAnnotation(CalledBy.class);
        List<Role> allowed = rule == null ? List.of(Role.GATEWAY) : List.of(rule.value());
        if (allowed.stream().noneMatch(roles::contains)) {
            throw refusal("is not good for this call");
        }
    }

    private RefusedException refusal(String why) {
        return new RefusedException(403, StateClient.WRONG_CREDENTIAL, "The credential of " + title + " " + why + ".");
    }
}
