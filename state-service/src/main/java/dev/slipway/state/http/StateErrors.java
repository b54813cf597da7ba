package dev.slipway.state.http;

import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.ErrorResponse;
import dev.slipway.contracts.state.RefusedException;
import jakarta.persistence.PersistenceException;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import org.jboss.logging.Logger;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** Gives failures the shape that the state client reads. */
public final class StateErrors {
    private static final Logger LOG = Logger.getLogger(StateErrors.class);

    @ServerExceptionMapper
    public Response refused(RefusedException refusal) {
        return answer(refusal.status(), refusal.error());
    }

    @ServerExceptionMapper
    public Response databaseFailed(PersistenceException failure) {
        LOG.errorf("The database failed: %s", failure.getMessage());
        return answer(503, ApiError.of("unavailable", "The database is not available."));
    }

    private static Response answer(int status, ApiError error) {
        return Response.status(status)
                .type(MediaType.APPLICATION_JSON_TYPE)
                .entity(ErrorResponse.of(error))
                .build();
    }
}
