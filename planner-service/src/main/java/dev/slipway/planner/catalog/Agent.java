package dev.slipway.planner.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.consul.ConsulClient;
import dev.slipway.contracts.consul.ConsulException;
import dev.slipway.contracts.tasks.ConsulAccess;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** One Consul agent, as one token sees it. */
final class Agent implements AutoCloseable {
    /** An agent takes 200 connections from one address by default, and Terraform needs some for its state. */
    private static final int MOST_BLOCKING = 100;

    private static final int MOST_READS = 16;
    private static final Duration WAIT = Duration.ofMinutes(2);

    record Reading(JsonNode body, long index) {}

    final Semaphore blockingQueries = new Semaphore(MOST_BLOCKING);

    private final Semaphore reads = new Semaphore(MOST_READS);
    private final ConsulAccess access;
    private @Nullable ConsulClient client;

    Agent(ConsulAccess access) {
        this.access = access;
    }

    /** An {@code index} above 0 makes it a blocking query. */
    Reading read(Query query, long index) {
        ConsulClient.Answer answer = index > 0 ? client().await(query.path(), index, WAIT) : get(query);
        JsonNode body = answer.body().orElseGet(Json.MAPPER::createArrayNode);
        if (body.isEmpty() && (answer.filtered() || seesNothing(query))) {
            throw new ConsulException(
                    access
                            + " hides its catalog or keys from this token, which is not the same as having none. The token needs to read the task's services or keys, and the nodes.",
                    false);
        }
        return new Reading(body, answer.index());
    }

    @Override
    public synchronized void close() {
        if (client != null) {
            client.close();
        }
    }

    /** Consul answers a token that may read nothing with empty lists. But it always has a node. */
    private boolean seesNothing(Query query) {
        return switch (query.kind()) {
            case INSTANCES, SERVICES ->
                get(Query.nodes(query.scope()))
                        .body()
                        .filter(nodes -> !nodes.isEmpty())
                        .isEmpty();
            // A single key that may not be read is refused, while a list is only filtered.
            case KEYS ->
                query.path().contains("recurse=1") && isRefused(query.path().replace("recurse=1", ""));
            case NODES, CHECKS -> false;
        };
    }

    private boolean isRefused(String path) {
        if (path.startsWith("/v1/kv/?")) {
            return false;
        }
        try {
            var unused = client().get(path);
            return false;
        } catch (ConsulException e) {
            if (e.passing()) {
                throw e;
            }
            return true;
        }
    }

    private ConsulClient.Answer get(Query query) {
        reads.acquireUninterruptibly();
        try {
            return client().get(query.path());
        } finally {
            reads.release();
        }
    }

    private synchronized ConsulClient client() {
        if (client == null) {
            client = new ConsulClient(access);
        }
        return client;
    }
}
