package dev.slipway.executor.openstack.access;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.provider.ProviderException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Keeps a session's token fresh. */
final class Keystone {
    private static final Duration MARGIN = Duration.ofMinutes(5);
    /** A wrong address should fail soon. Once it has worked, an outage is worth waiting out. */
    private static final Duration FIRST_PATIENCE = Duration.ofSeconds(5);

    record Endpoint(@JsonProperty("interface") String access, String region, String regionId, String url) {
        boolean isIn(String wanted) {
            return wanted.isEmpty() || wanted.equals(region) || wanted.equals(regionId);
        }
    }

    record Service(String type, List<Endpoint> endpoints) {}

    record Project(String id) {}

    record Grant(@Nullable Instant expiresAt, @Nullable Project project, List<Service> catalog) {}

    private record Token(String text, Grant grant, Instant renewAt) {
        @Override
        public String toString() {
            return "Token";
        }
    }

    private final Transport transport;
    private final String url;
    private final Credential credential;
    private final boolean renews;
    private final Grant first;
    private CompletableFuture<Token> current;

    Keystone(Transport transport, String url, Credential credential, boolean renews, Call call) {
        this.transport = transport;
        this.url = url + "/auth/tokens";
        this.credential = credential;
        this.renews = renews && credential.token().isEmpty();
        Token token = logIn(FIRST_PATIENCE, call);
        this.first = token.grant();
        this.current = CompletableFuture.completedFuture(token);
    }

    Grant grant() {
        return first;
    }

    String token(Call call) {
        return call.join(
                        () -> "a token from Keystone",
                        unless(token -> Instant.now().isAfter(token.renewAt())))
                .text();
    }

    /** Another token than one that a service has refused, if there can be one. */
    Optional<String> inPlaceOf(String refused, Call call) {
        return Optional.of(call.join(
                                () -> "a token from Keystone",
                                unless(token -> token.text().equals(refused)))
                        .text())
                .filter(text -> renews);
    }

    /** One login serves all who wait, on a thread of its own, since any of them may be stopped. */
    private synchronized CompletableFuture<Token> unless(Predicate<Token> stale) {
        if (renews && current.isDone() && (current.isCompletedExceptionally() || stale.test(current.join()))) {
            current = CompletableFuture.supplyAsync(
                    () -> logIn(Api.PATIENCE, Call.detached(Duration.ofMinutes(5))), Thread::startVirtualThread);
        }
        return current;
    }

    private Token logIn(Duration patience, Call call) {
        Transport.Request request = credential
                .token()
                .map(token -> new Transport.Request(
                        "Keystone",
                        "GET",
                        url,
                        Map.of("X-Auth-Token", token, "X-Subject-Token", token),
                        null,
                        true,
                        late -> {}))
                .orElseGet(() -> new Transport.Request(
                        "Keystone", "POST", url, Map.of(), credential.request(), true, late -> {}));
        try {
            Reply reply = transport.send(request, patience, call);
            if (!reply.isSuccess()) {
                throw reply.failure("Keystone");
            }
            Grant grant = reply.read("token", Grant.class);
            String text = credential
                    .token()
                    .or(() -> reply.header("X-Subject-Token"))
                    .orElseThrow(() -> new ProviderException("openstack_login", "Keystone's reply has no token."));
            return new Token(text, grant, renewal(grant, reply));
        } catch (ProviderException e) {
            // Keystone quotes a request that it finds malformed.
            String said = Reply.is(e, 400) ? e.getMessage().replace(credential.secret(), "(secret)") : e.getMessage();
            throw new ProviderException("openstack_login", "The login to OpenStack failed. " + said);
        }
    }

    /** The lifetime is measured on the cloud's clock, which may differ from the executor's. */
    private static Instant renewal(Grant grant, Reply reply) {
        if (grant.expiresAt() == null) {
            return Instant.MAX;
        }
        Duration life = Duration.between(reply.date().orElseGet(Instant::now), grant.expiresAt());
        return Instant.now().plus(life).minus(Collections.min(List.of(MARGIN, life.dividedBy(2))));
    }
}
