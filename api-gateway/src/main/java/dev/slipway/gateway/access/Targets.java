package dev.slipway.gateway.access;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.slipway.contracts.messages.Topics;
import dev.slipway.contracts.planning.StackState;
import dev.slipway.contracts.state.AccessCalls;
import dev.slipway.contracts.state.AuditCalls;
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.contracts.tasks.Task;
import dev.slipway.gateway.StateAccess;
import dev.slipway.gateway.http.Parameters;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds the stack and the pools behind a request's path. */
@Singleton
final class Targets {
    private static final int REMEMBERED_RUNS = 10_000;

    /**
     * What a path names.
     *
     * @param pool that of its run or its task
     * @param missing why it leads nowhere. A caller who lacks the role is not told.
     */
    record Target(
            AuditCalls.Topic topic,
            @Nullable String pool,
            @Nullable RefusedException missing) {
        static final Target NONE = new Target(AuditCalls.Topic.NONE, null, null);

        String stack() {
            if (missing != null) {
                throw missing;
            }
            return requireNonNull(topic.stack());
        }
    }

    private final StateAccess state;

    /** A run never moves. */
    private final Cache<String, AccessCalls.RunPlace> places =
            Caffeine.newBuilder().maximumSize(REMEMBERED_RUNS).build();

    Targets(StateAccess state) {
        this.state = state;
    }

    Target find(Visit visit) {
        Rule.Scope scope = visit.rule().scope();
        if (scope == null) {
            return Target.NONE;
        }
        String name = visit.named();
        try {
            return switch (scope.kind()) {
                case STACK -> new Target(new AuditCalls.Topic(Parameters.name("stack", name), null, null), null, null);
                case RUN -> ofRun(Parameters.name("run", name));
                case TASK -> ofTask(name);
                case TASK_RUN ->
                    ofTask(state.tasks()
                            .firing(Parameters.name("task run", name), Duration.ZERO)
                            .task());
            };
        } catch (RefusedException refusal) {
            if (refusal.passing()) {
                throw refusal;
            }
            return new Target(AuditCalls.Topic.NONE, null, refusal);
        }
    }

    /** Every pool that a change can reach. An object is read and removed in the pool that made it, whichever the run names. */
    Set<String> pools(Target target) {
        Set<String> pools = new TreeSet<>();
        Optional.ofNullable(target.pool()).ifPresent(pools::add);
        Optional.ofNullable(state.calls().history(target.stack()).lastApplied())
                .ifPresent(last -> pools.add(last.pool()));
        StackState stored = state.calls().basis(target.stack(), null).state();
        if (stored != null) {
            stored.resources().forEach(resource -> pools.add(resource.origin().pool()));
            stored.intents().forEach(intent -> pools.add(intent.origin().pool()));
        }
        return pools;
    }

    private Target ofRun(String id) {
        AccessCalls.RunPlace place = places.getIfPresent(id);
        if (place == null) {
            place = state.access().place(id);
            places.put(id, place);
        }
        return new Target(new AuditCalls.Topic(place.stack(), id, null), place.pool(), null);
    }

    private static Target ofTask(String name) {
        return new Target(new AuditCalls.Topic(Task.stack(name), null, null), Topics.DEFAULT_POOL, null);
    }
}
