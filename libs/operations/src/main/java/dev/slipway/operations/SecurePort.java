package dev.slipway.operations;

import dev.slipway.contracts.deployment.ServerTls;
import dev.slipway.contracts.deployment.Settings;
import io.quarkus.vertx.http.HttpServerOptionsCustomizer;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.core.http.ClientAuth;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.KeyCertOptions;
import io.vertx.core.net.TrustOptions;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import java.util.Optional;

/**
 * Puts TLS on the one port of a service that has a bean of this class. Quarkus's own setting for client certificates is
 * fixed when it builds.
 */
public abstract class SecurePort implements HttpServerOptionsCustomizer {
    private static final int BEFORE_EVERY_ROUTE = 100_000;

    private final Optional<ServerTls> tls = ServerTls.of(Settings.ofProcess());

    @Override
    public void customizeHttpServer(HttpServerOptions options) {
        tls.ifPresent(own -> options.setSsl(true)
                .setKeyCertOptions(KeyCertOptions.wrap(own.keys()))
                .setEnabledSecureTransportProtocols(ServerTls.PROTOCOLS));
        tls.flatMap(ServerTls::clients)
                .ifPresent(clients ->
                        options.setClientAuth(ClientAuth.REQUEST).setTrustOptions(TrustOptions.wrap(clients)));
    }

    public void guard(@Observes Filters filters) {
        tls.ifPresent(own -> filters.register(context -> admit(own, context), BEFORE_EVERY_ROUTE));
    }

    private static void admit(ServerTls tls, RoutingContext context) {
        tls.refusal(context.request().path(), context.request().sslSession())
                .ifPresentOrElse(
                        body -> {
                            context.request().resume();
                            var unused = context.response()
                                    .setStatusCode(403)
                                    .putHeader("Content-Type", "application/json")
                                    .end(body);
                        },
                        context::next);
    }
}
