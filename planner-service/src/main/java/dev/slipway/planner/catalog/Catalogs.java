package dev.slipway.planner.catalog;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.tasks.ConsulAccess;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The watches of one planner, shared among the tasks that ask the same of the same agent. */
public final class Catalogs {
    /** Hears that an answer may have changed. It must not block. */
    public interface Listener {
        void changed(boolean reconnected);
    }

    private record Shared(Agent agent, Map<Query, Entry> watches, Set<View> views) {}

    /** {@code release} gives back what the watch holds besides its thread. */
    private record Entry(Watch watch, Runnable release) {}

    private final Map<ConsulAccess, Shared> agents = new HashMap<>();

    public synchronized View open(ConsulAccess access, Listener listener) {
        Shared shared = agents.computeIfAbsent(
                access, unused -> new Shared(new Agent(access), new HashMap<>(), new HashSet<>()));
        View view = new View(access, shared, listener);
        shared.views().add(view);
        return view;
    }

    /** One task's use of an agent, for one thread. */
    public final class View implements AutoCloseable {
        private final ConsulAccess access;
        private final Shared shared;
        private final Listener listener;
        private final Map<Query, Watch> watched = new HashMap<>();

        private View(ConsulAccess access, Shared shared, Listener listener) {
            this.access = access;
            this.shared = shared;
            this.listener = listener;
        }

        public ConsulAccess access() {
            return access;
        }

        /** Asks Consul now. */
        public JsonNode read(Query query) {
            return shared.agent().read(query, 0).body();
        }

        /**
         * Works something out from the watches' answers, and from now on watches just the queries that this took. It is empty
         * until they have all answered.
         */
        public <T> Optional<T> watch(Function<Function<Query, JsonNode>, T> reader) {
            Set<Query> used = new HashSet<>();
            Set<Query> silent = new HashSet<>();
            T result = reader.apply(query -> {
                used.add(query);
                Optional<JsonNode> body = watched.computeIfAbsent(query, added -> subscribe(shared, added, listener))
                        .body();
                if (body.isEmpty()) {
                    silent.add(query);
                }
                return body.orElseGet(Json.MAPPER::createArrayNode);
            });
            keepOnly(used);
            return silent.isEmpty() ? Optional.of(result) : Optional.empty();
        }

        public void keepOnly(Set<Query> queries) {
            watched.keySet().stream()
                    .filter(query -> !queries.contains(query))
                    .forEach(query -> unsubscribe(shared, query, listener));
            watched.keySet().retainAll(queries);
        }

        @Override
        public void close() {
            keepOnly(Set.of());
            synchronized (Catalogs.this) {
                shared.views().remove(this);
                if (shared.views().isEmpty()) {
                    agents.remove(access);
                    shared.agent().close();
                }
            }
        }
    }

    private synchronized Watch subscribe(Shared shared, Query query, Listener listener) {
        Entry entry = shared.watches().get(query);
        if (entry == null) {
            entry = create(shared, query);
            shared.watches().put(query, entry);
            entry.watch().start();
        }
        entry.watch().listeners.add(listener);
        return entry.watch();
    }

    private synchronized void unsubscribe(Shared shared, Query query, Listener listener) {
        Entry entry = requireNonNull(shared.watches().get(query));
        entry.watch().listeners.remove(listener);
        if (entry.watch().listeners.isEmpty()) {
            shared.watches().remove(query);
            entry.watch().stop();
            entry.release().run();
        }
    }

    /** A service for which no connection is left is read again whenever any service or check has changed. */
    private Entry create(Shared shared, Query query) {
        Agent agent = shared.agent();
        if (query.kind() != Query.Kind.INSTANCES) {
            return new Entry(new Watch(agent, query, true), () -> {});
        }
        if (agent.blockingQueries.tryAcquire()) {
            return new Entry(new Watch(agent, query, true), agent.blockingQueries::release);
        }
        Watch watch = new Watch(agent, query, false);
        Listener ring = reconnected -> watch.ring();
        List<Query> bells = List.of(Query.services(query.scope(), Map.of()), Query.checks(query.scope()));
        bells.forEach(bell -> subscribe(shared, bell, ring));
        return new Entry(watch, () -> bells.forEach(bell -> unsubscribe(shared, bell, ring)));
    }
}
