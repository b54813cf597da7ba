package dev.slipway.gateway.access;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.contracts.access.Grant;
import dev.slipway.contracts.access.Identity;
import dev.slipway.contracts.access.IssuedToken;
import dev.slipway.contracts.access.Role;
import dev.slipway.contracts.access.TokenRequest;
import dev.slipway.contracts.access.TokenText;
import dev.slipway.contracts.access.TokenView;
import dev.slipway.contracts.api.Page;
import dev.slipway.contracts.state.AccessCalls;
import dev.slipway.gateway.LimitSettings;
import dev.slipway.gateway.StateAccess;
import dev.slipway.gateway.http.Audited;
import dev.slipway.gateway.http.Bodies;
import dev.slipway.gateway.http.Needs;
import dev.slipway.gateway.http.Parameters;
import dev.slipway.gateway.http.Pass;
import dev.slipway.gateway.http.Requester;
import dev.slipway.gateway.http.SizeLimit;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** Creates, lists and revokes tokens. */
@Path("/v1/tokens")
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
@Needs(Role.ADMIN)
public class TokenRoutes {
    private final Credentials credentials;
    private final AccessCalls state;
    private final Requester requester;
    private final SizeLimit limit;
    private final Duration exchangeLifetime;

    TokenRoutes(
            Credentials credentials,
            StateAccess state,
            Requester requester,
            LimitSettings limits,
            AccessSettings settings) {
        this.credentials = credentials;
        this.state = state.access();
        this.requester = requester;
        this.limit = SizeLimit.request(limits);
        this.exchangeLifetime = settings.exchangeLifetime();
    }

    @POST
    @Consumes(MediaType.WILDCARD)
    @Audited("token.create")
    @Operation(summary = "Create a token, whose text only this answer has")
    @RequestBody(
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_JSON,
                            schema = @Schema(implementation = TokenRequest.class)))
    @APIResponse(responseCode = "201", content = @Content(schema = @Schema(implementation = IssuedToken.class)))
    public RestResponse<IssuedToken> createToken(@Nullable InputStream body) throws IOException {
        byte[] json = Bodies.read(requireNonNullElse(body, InputStream.nullInputStream()), limit);
        TokenRequest request = Bodies.parse(json, TokenRequest.class, "{\"role\": \"viewer\"}");
        return issue(TokenRequests.holder(TokenText.newId(), request), TokenRequests.lifetime(request.expiresIn()));
    }

    @POST
    @Path("exchange")
    @Consumes(MediaType.WILDCARD)
    @Needs(value = Role.VIEWER, checksStacks = true)
    @Audited("token.exchange")
    @Operation(summary = "Exchange the caller's OIDC token for a token that lasts a whole job")
    @APIResponse(responseCode = "201", content = @Content(schema = @Schema(implementation = IssuedToken.class)))
    public RestResponse<IssuedToken> exchangeToken() {
        Pass pass = requester.pass();
        if (pass.identity().kind() != Identity.Kind.OIDC || pass.session() != null) {
            throw Parameters.bad("Only an OIDC token can be exchanged.");
        }
        return issue(
                new Identity(TokenText.newId(), requester.name(), Identity.Kind.TOKEN, requester.grant(), null),
                exchangeLifetime);
    }

    @GET
    @Operation(summary = "The active tokens, or with all=true the ended ones too, newest first")
    public Page<TokenView> tokens(
            @RestQuery @Nullable String all, @RestQuery @Nullable String cursor, @RestQuery @Nullable String limit) {
        return state.tokens(Parameters.flag("all", all, false), Parameters.cursor(cursor), Parameters.limit(limit));
    }

    @DELETE
    @Path("{id}")
    @Audited("token.revoke")
    @Operation(summary = "Revoke a token, and end its sessions")
    public TokenView revokeToken(@RestPath String id) {
        TokenView token = credentials.revoke(Parameters.name("token", TokenText.withoutSecrets(id)));
        requester.describe(token.name() + " (" + token.id() + ")");
        return token;
    }

    private RestResponse<IssuedToken> issue(Identity holder, Duration lifetime) {
        Grant grant = holder.grant();
        requester.describe(
                holder.name() + " (" + holder.id() + "): " + grant.role().wireName()
                        + (grant.stacks().isEmpty() ? "" : " of " + String.join(",", grant.stacks()))
                        + (grant.pools().isEmpty() ? "" : " in " + String.join(",", grant.pools())));
        return RestResponse.ResponseBuilder.create(
                        RestResponse.Status.CREATED, credentials.issue(holder.id(), holder, requester.name(), lifetime))
                .header(HttpHeaders.CACHE_CONTROL, "no-store")
                .build();
    }
}
