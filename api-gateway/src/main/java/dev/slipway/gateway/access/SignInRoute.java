package dev.slipway.gateway.access;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.slipway.contracts.access.SessionView;
import dev.slipway.contracts.access.SignIn;
import dev.slipway.contracts.state.AuditCalls;
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.gateway.http.Anonymous;
import dev.slipway.gateway.http.Bodies;
import dev.slipway.gateway.http.Parameters;
import dev.slipway.gateway.http.Pass;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.util.Set;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** Opens a browser's session. The body has the proof. */
@Path("/v1/session")
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
@Anonymous(Anonymous.When.ALWAYS)
public class SignInRoute {
    private static final int LONGEST_BODY = 64 << 10;

    private final Credentials credentials;
    private final SessionCookie cookie;
    private final AuditLog audit;

    SignInRoute(Credentials credentials, SessionCookie cookie, AuditLog audit) {
        this.credentials = credentials;
        this.cookie = cookie;
        this.audit = audit;
    }

    @POST
    @Consumes(MediaType.WILDCARD)
    @Operation(summary = "Sign in with a token, or with the code of a link, and get a cookie")
    @RequestBody(
            content = @Content(mediaType = MediaType.APPLICATION_JSON, schema = @Schema(implementation = SignIn.class)))
    public RestResponse<SessionView> signIn(@Context HttpServerRequest request, @Nullable InputStream body)
            throws IOException {
        refuseOtherSites(request);
        byte[] json = requireNonNullElse(body, InputStream.nullInputStream()).readNBytes(LONGEST_BODY + 1);
        if (json.length > LONGEST_BODY) {
            throw new RefusedException(
                    413, "too_large", "A request to sign in has at most " + LONGEST_BODY + " bytes.");
        }
        Pass proof = proved(Bodies.parse(json, SignIn.class, "{\"token\": \"...\"}"));
        Credentials.Opened opened = audit.around(
                proof.identity(),
                "session.open",
                request,
                AuditCalls.Topic.NONE,
                () -> credentials.open(proof),
                session -> 200);
        Pass pass = opened.pass();
        return SessionRoutes.answer(pass)
                .header(HttpHeaders.SET_COOKIE, cookie.set(opened.secret(), requireNonNull(pass.expiresAt()), request))
                .build();
    }

    private Pass proved(SignIn proof) {
        if (proof.token() != null && proof.code() == null) {
            return credentials.ofToken(proof.token().strip(), Credentials.Age.FRESH);
        }
        if (proof.code() != null && proof.token() == null) {
            return credentials.spend(proof.code());
        }
        throw Parameters.bad("The request needs either a \"token\" or a \"code\".");
    }

    /** Another site could else sign a browser in as someone of its choice. Its forms cannot say that they are JSON. */
    private static void refuseOtherSites(HttpServerRequest request) {
        String site = requireNonNullElse(request.getHeader("Sec-Fetch-Site"), "none");
        boolean json = requireNonNullElse(request.getHeader(HttpHeaders.CONTENT_TYPE), "")
                .startsWith(MediaType.APPLICATION_JSON);
        if (!Set.of("none", "same-origin").contains(site) || (request.getHeader("Origin") != null && !json)) {
            throw new RefusedException(403, "csrf", "Only the dashboard's own page may sign a browser in.");
        }
    }
}
