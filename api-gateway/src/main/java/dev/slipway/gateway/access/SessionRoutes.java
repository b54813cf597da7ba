package dev.slipway.gateway.access;

import dev.slipway.contracts.access.Grant;
import dev.slipway.contracts.access.Role;
import dev.slipway.contracts.access.SessionView;
import dev.slipway.contracts.access.SignInLink;
import dev.slipway.gateway.http.Audited;
import dev.slipway.gateway.http.Needs;
import dev.slipway.gateway.http.Pass;
import dev.slipway.gateway.http.Requester;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.jboss.resteasy.reactive.RestResponse;

/** Reads and ends the caller's session, and makes links that open one. */
@Path("/v1/session")
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
@Needs(value = Role.VIEWER, checksStacks = true)
public class SessionRoutes {
    private final Credentials credentials;
    private final SessionCookie cookie;
    private final Requester requester;

    SessionRoutes(Credentials credentials, SessionCookie cookie, Requester requester) {
        this.credentials = credentials;
        this.cookie = cookie;
        this.requester = requester;
    }

    @GET
    @Operation(summary = "Who the caller is, by its cookie or its token")
    public RestResponse<SessionView> session() {
        return answer(requester.pass()).build();
    }

    @DELETE
    @Audited("session.close")
    @Operation(summary = "Sign out")
    @APIResponse(responseCode = "204")
    public RestResponse<Void> signOut(@Context HttpServerRequest request) {
        Optional.ofNullable(requester.pass().session()).ifPresent(credentials::close);
        return RestResponse.ResponseBuilder.<Void>noContent()
                .header(HttpHeaders.SET_COOKIE, cookie.clear(request))
                .build();
    }

    @POST
    @Path("links")
    @Consumes(MediaType.WILDCARD)
    @Audited("session.link")
    @Operation(summary = "Make a code that signs one browser in as the caller")
    @APIResponse(responseCode = "201", content = @Content(schema = @Schema(implementation = SignInLink.class)))
    public RestResponse<SignInLink> createLink() {
        if (requester.pass().session() != null) {
            throw Pass.forbidden("A link is made with a token, and not with a session.");
        }
        return RestResponse.ResponseBuilder.create(RestResponse.Status.CREATED, credentials.link(requester.pass()))
                .header(HttpHeaders.CACHE_CONTROL, "no-store")
                .build();
    }

    static RestResponse.ResponseBuilder<SessionView> answer(Pass pass) {
        Grant grant = pass.identity().grant();
        Pass.Session session = pass.session();
        return RestResponse.ResponseBuilder.ok(new SessionView(
                        pass.identity().name(),
                        grant.role(),
                        grant.stacks(),
                        grant.pools(),
                        pass.expiresAt(),
                        session == null ? null : session.csrfToken()))
                .header(HttpHeaders.CACHE_CONTROL, "no-store");
    }
}
