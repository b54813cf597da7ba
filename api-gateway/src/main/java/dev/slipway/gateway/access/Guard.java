package dev.slipway.gateway.access;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.gateway.GatewaySettings;
import dev.slipway.gateway.http.HealthRoute;
import dev.slipway.gateway.http.Requester;
import io.quarkus.arc.ClientProxy;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.container.ResourceInfo;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;
import org.jboss.resteasy.reactive.server.ServerResponseFilter;
import org.jboss.resteasy.reactive.server.spi.ResteasyReactiveContainerRequestContext;

/**
 * Holds each request back, before its body is read, until the {@link Checkpoint} has passed it. It goes by the route that
 * the request has matched, not by its path.
 */
@Singleton
public final class Guard {
    private static final String CONCLUSION = Guard.class.getName();

    private final Map<Method, Rule> rules = new ConcurrentHashMap<>();
    private final Checkpoint checkpoint;
    private final Requester requester;

    Guard(Checkpoint checkpoint, Requester requester) {
        this.checkpoint = checkpoint;
        this.requester = requester;
    }

    @ServerRequestFilter(nonBlocking = true)
    public void check(ResteasyReactiveContainerRequestContext request, ResourceInfo route, HttpServerRequest http) {
        Class<?> routes = route.getResourceClass();
        // The local server has the state service's routes too, and they have a token of their own.
        if (!routes.getName().startsWith(GatewaySettings.class.getPackageName()) || routes == HealthRoute.class) {
            return;
        }
        Rule rule = rules.computeIfAbsent(route.getResourceMethod(), Rule::of);
        Rule.Scope scope = rule.scope();
        String named =
                scope == null ? "" : request.getUriInfo().getPathParameters().getFirst(scope.parameter());
        Checkpoint.Passage passage =
                new Checkpoint.Passage(new Visit(rule, http, named), ClientProxy.unwrap(requester));
        request.setProperty(CONCLUSION, passage);
        request.suspend();
        var unused = checkpoint.admit(passage).whenComplete((admitted, failure) -> {
            if (failure == null) {
                request.resume();
            } else {
                request.resume(requireNonNullElse(failure.getCause(), failure));
            }
        });
    }

    /** The answer waits for its entry in the audit log, so whoever has the one can read the other. */
    @ServerResponseFilter
    public void conclude(ResteasyReactiveContainerRequestContext request, ContainerResponseContext response) {
        if (request.getProperty(CONCLUSION) instanceof Checkpoint.Passage passage && passage.audited()) {
            request.removeProperty(CONCLUSION);
            request.suspend();
            var unused = checkpoint
                    .conclude(passage, response.getStatus(), response.getEntity())
                    .whenComplete((recorded, failure) -> request.resume());
        }
    }
}
