package dev.slipway.gateway.http;

import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.ErrorResponse;
import dev.slipway.contracts.state.RefusedException;
import jakarta.ws.rs.Priorities;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.Optional;
import org.jboss.logging.Logger;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** Gives every failure the API's one shape. A stack trace goes to the log, under the id that the caller gets. */
public final class GatewayErrors {
    private static final Logger LOG = Logger.getLogger(GatewayErrors.class);

    // The priority sets it apart from the state service's, in the local server.
    @ServerExceptionMapper(priority = Priorities.USER - 1)
    public Response refused(RefusedException refusal) {
        Response.ResponseBuilder answer = answer(refusal.status(), refusal.error());
        if (refusal.status() == 401) {
            answer.header(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
        }
        return (refusal.passing() || refusal.status() == 429 ? answer.header(HttpHeaders.RETRY_AFTER, 1) : answer)
                .build();
    }

    @ServerExceptionMapper
    public Response unrouted(WebApplicationException failure) {
        int status = failure.getResponse().getStatus();
        ApiError error = switch (status) {
            case 404 -> ApiError.of("not_found", "There is no such route. /q/openapi lists them.");
            case 405 -> ApiError.of("method_not_allowed", "This route does not take that method.");
            case 406 ->
                ApiError.of("not_acceptable", "This route cannot answer in a type that the Accept header allows.");
            case 413 -> ApiError.of("too_large", "A part of the request is too large.");
            case 415 -> ApiError.of("bad_request", "This route does not take that Content-Type.");
            default -> ApiError.of("bad_request", "The request cannot be read.");
        };
        return answer(status, error).build();
    }

    @ServerExceptionMapper
    public Response broke(Exception failure) {
        Optional<String> unreadable = Unreadable.reason(failure);
        if (unreadable.isPresent()) {
            return refused(Parameters.bad(unreadable.get()));
        }
        ErrorResponse body =
                ErrorResponse.of(ApiError.of("internal", "The server met an internal error. Its log has the details."));
        LOG.errorf(failure, "Request %s failed", body.requestId());
        return Response.serverError()
                .type(MediaType.APPLICATION_JSON_TYPE)
                .entity(body)
                .build();
    }

    static Response.ResponseBuilder answer(int status, ApiError error) {
        return Response.status(status).type(MediaType.APPLICATION_JSON_TYPE).entity(ErrorResponse.of(error));
    }
}
