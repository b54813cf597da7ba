package dev.slipway.gateway.submission;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.contracts.access.Role;
import dev.slipway.contracts.api.RunRequest;
import dev.slipway.contracts.api.RunView;
import dev.slipway.gateway.LimitSettings;
import dev.slipway.gateway.StateAccess;
import dev.slipway.gateway.bundles.Bundles;
import dev.slipway.gateway.http.Audited;
import dev.slipway.gateway.http.Needs;
import dev.slipway.gateway.http.Parameters;
import dev.slipway.gateway.http.SizeLimit;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestResponse;
import org.jboss.resteasy.reactive.server.multipart.FileItem;
import org.jboss.resteasy.reactive.server.multipart.MultipartFormDataInput;
import org.jspecify.annotations.Nullable;

/** Starts and resumes runs. These routes use worker threads, because checking a configuration can compute for a long time. */
@Path("/v1")
@Produces(MediaType.APPLICATION_JSON)
@Needs(Role.OPERATOR)
public class SubmissionRoutes {
    private final Submissions submissions;
    private final Bundles bundles;
    private final Requests requests;

    SubmissionRoutes(Submissions submissions, StateAccess state, LimitSettings limits) {
        this.submissions = submissions;
        this.bundles = Bundles.of(state.blobs(), limits);
        this.requests = new Requests(SizeLimit.request(limits));
    }

    /** Takes any type of content as JSON, since {@code curl -d} does not say so by itself. */
    @POST
    @Path("stacks/{stack}/runs")
    @Consumes(MediaType.WILDCARD)
    @Operation(summary = "Start a run, from JSON or from a form with the parts request and bundle")
    @RequestBody(
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_JSON,
                            schema = @Schema(implementation = RunRequest.class)))
    @Audited("run.start")
    @APIResponse(responseCode = "202", description = "The run is stored.")
    public RestResponse<RunView> fromJson(
            @RestPath String stack, @RestHeader("Idempotency-Key") @Nullable String key, InputStream body)
            throws IOException {
        Parameters.name("stack", stack);
        RunRequest request = requests.read(body);
        return accepted(submissions.submit(stack, Parameters.idempotencyKey(key), request, files(request)));
    }

    @POST
    @Path("stacks/{stack}/runs")
    @Consumes(MediaType.MULTIPART_FORM_DATA)
    @Operation(hidden = true)
    @Audited("run.start")
    public RestResponse<RunView> fromForm(
            @RestPath String stack, @RestHeader("Idempotency-Key") @Nullable String key, MultipartFormDataInput parts)
            throws IOException {
        Parameters.name("stack", stack);
        Form form = new Form(parts);
        RunRequest request;
        try (InputStream json = form.request()) {
            request = requests.read(json);
        }
        return accepted(submissions.submit(stack, Parameters.idempotencyKey(key), request, bundle(form, request)));
    }

    @POST
    @Path("runs/{id}/resume")
    @Consumes(MediaType.WILDCARD)
    @Operation(summary = "Carry on from a failed run, with no body, JSON, or a form with the parts request and bundle")
    @RequestBody(
            required = false,
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_JSON,
                            schema = @Schema(implementation = RunRequest.class)))
    @Audited("run.resume")
    @APIResponse(responseCode = "202", description = "The run is stored.")
    public RestResponse<RunView> resumeFromJson(
            @RestPath String id, @RestHeader("Idempotency-Key") @Nullable String key, @Nullable InputStream body)
            throws IOException {
        Parameters.name("run", id);
        RunRequest request = requests.readResume(requireNonNullElse(body, InputStream.nullInputStream()));
        return accepted(submissions.resume(id, Parameters.idempotencyKey(key), request, files(request)));
    }

    @POST
    @Path("runs/{id}/resume")
    @Consumes(MediaType.MULTIPART_FORM_DATA)
    @Operation(hidden = true)
    @Audited("run.resume")
    public RestResponse<RunView> resumeFromForm(
            @RestPath String id, @RestHeader("Idempotency-Key") @Nullable String key, MultipartFormDataInput parts)
            throws IOException {
        Parameters.name("run", id);
        Form form = new Form(parts);
        RunRequest request;
        try (InputStream json = form.request()) {
            request = requests.readResume(json);
        }
        return accepted(submissions.resume(id, Parameters.idempotencyKey(key), request, bundle(form, request)));
    }

    private Submissions.Upload files(RunRequest request) {
        Map<String, String> files = request.files();
        return () -> files == null ? Optional.empty() : Optional.of(bundles.store(files));
    }

    private Submissions.Upload bundle(Form form, RunRequest request) {
        if (request.files() != null) {
            throw Parameters.bad("Send either \"files\" or a bundle, not both.");
        }
        FileItem archive = form.bundle();
        return () -> Optional.of(bundles.store(archive::getInputStream, archive.getFileSize()));
    }

    private static RestResponse<RunView> accepted(RunView run) {
        return RestResponse.ResponseBuilder.accepted(run)
                .header(HttpHeaders.LOCATION, "/v1/runs/" + run.id())
                .build();
    }
}
