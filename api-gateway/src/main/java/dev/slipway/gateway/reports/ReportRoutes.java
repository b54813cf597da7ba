package dev.slipway.gateway.reports;

import dev.slipway.contracts.access.Role;
import dev.slipway.contracts.api.CallbackView;
import dev.slipway.contracts.api.Page;
import dev.slipway.contracts.api.RunView;
import dev.slipway.contracts.api.StepView;
import dev.slipway.contracts.planning.EventPage;
import dev.slipway.contracts.state.GatewayCalls;
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.gateway.StateAccess;
import dev.slipway.gateway.http.Needs;
import dev.slipway.gateway.http.Parameters;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.jboss.resteasy.reactive.RestPath;

/** Reports on runs that have ended. */
@Path("/v1")
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
@Needs(Role.VIEWER)
public class ReportRoutes {
    private final GatewayCalls state;

    ReportRoutes(StateAccess state) {
        this.state = state.calls();
    }

    @GET
    @Path("runs/{id}/junit")
    @Produces("application/xml; charset=utf-8")
    @Operation(summary = "A run as JUnit XML, with one case for each host")
    @APIResponse(responseCode = "200", description = "The report.")
    @APIResponse(responseCode = "409", description = "The run has not ended.")
    public String junit(@RestPath String id) {
        RunView run = state.run(Parameters.name("run", id), Duration.ZERO);
        if (!run.status().ended()) {
            throw new RefusedException(
                    409,
                    "not_ended",
                    "Run " + id + " has no report yet: its status is "
                            + run.status().wireName() + ".");
        }
        Cases cases = new Cases(run, steps(id));
        long cursor = 0;
        EventPage page;
        do {
            page = state.events(id, cursor, Duration.ZERO);
            page.events().forEach(cases::note);
            cursor = page.cursor();
        } while (!page.caughtUp());
        return JUnitXml.of(run, cases.all());
    }

    @GET
    @Path("runs/{id}/callback")
    @Operation(summary = "Whether a run's callback has been delivered")
    public CallbackView callback(@RestPath String id) {
        return state.callback(Parameters.name("run", id));
    }

    private List<StepView> steps(String run) {
        List<StepView> steps = new ArrayList<>();
        String cursor = null;
        do {
            Page<StepView> page = state.steps(run, null, cursor, Parameters.LARGEST_PAGE);
            steps.addAll(page.items());
            cursor = page.next();
        } while (cursor != null);
        return steps;
    }
}
