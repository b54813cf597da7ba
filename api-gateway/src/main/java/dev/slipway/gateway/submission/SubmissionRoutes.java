package dev.slipway.gateway.submission;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.slipway.contracts.api.RunRequest;
import dev.slipway.contracts.api.RunView;
import dev.slipway.gateway.LimitSettings;
import dev.slipway.gateway.StateAccess;
import dev.slipway.gateway.bundles.Bundles;
import dev.slipway.gateway.http.Parameters;
import dev.slipway.gateway.http.SizeLimit;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestResponse;
import org.jboss.resteasy.reactive.server.multipart.FileItem;
import org.jboss.resteasy.reactive.server.multipart.FormValue;
import org.jboss.resteasy.reactive.server.multipart.MultipartFormDataInput;
import org.jspecify.annotations.Nullable;

/** Starts runs. These routes use worker threads, because checking a configuration can compute for a long time. */
@Path("/v1")
@Produces(MediaType.APPLICATION_JSON)
public class SubmissionRoutes {
    private final Submissions submissions;
    private final Bundles bundles;
    private final Requests requests;

    SubmissionRoutes(Submissions submissions, StateAccess state, LimitSettings limits) {
        this.submissions = submissions;
        this.bundles = new Bundles(
                state.blobs(), SizeLimit.packed(limits), SizeLimit.unpacked(limits), SizeLimit.files(limits));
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
    public RestResponse<RunView> fromJson(
            @RestPath String stack, @RestHeader("Idempotency-Key") @Nullable String key, InputStream body)
            throws IOException {
        Parameters.name("stack", stack);
        RunRequest request = requests.read(body);
        return accept(stack, key, request, request.files() == null ? null : bundles.store(request.files()));
    }

    @POST
    @Path("stacks/{stack}/runs")
    @Consumes(MediaType.MULTIPART_FORM_DATA)
    @Operation(hidden = true)
    public RestResponse<RunView> fromForm(
            @RestPath String stack, @RestHeader("Idempotency-Key") @Nullable String key, MultipartFormDataInput form)
            throws IOException {
        Parameters.name("stack", stack);
        Map<String, Collection<FormValue>> parts = form.getValues();
        if (!parts.keySet().equals(Set.of("request", "bundle"))
                || parts.values().stream().anyMatch(values -> values.size() != 1)) {
            throw Parameters.bad("The form must have two parts: \"request\", in JSON, and \"bundle\", a tar.gz file.");
        }
        RunRequest request;
        try (InputStream json = open(part(parts, "request"))) {
            request = requests.read(json);
        }
        if (request.files() != null) {
            throw Parameters.bad("Send either \"files\" or a bundle, not both.");
        }
        FormValue bundle = part(parts, "bundle");
        if (!bundle.isFileItem()) {
            throw Parameters.bad("The part \"bundle\" must be a file, as from curl -F bundle=@bundle.tar.gz.");
        }
        FileItem archive = bundle.getFileItem();
        return accept(stack, key, request, bundles.store(archive::getInputStream, archive.getFileSize()));
    }

    private RestResponse<RunView> accept(
            String stack, @Nullable String key, RunRequest request, @Nullable String bundle) {
        RunView run = submissions.submit(stack, key, request, bundle);
        return RestResponse.ResponseBuilder.accepted(run)
                .header(HttpHeaders.LOCATION, "/v1/runs/" + run.id())
                .build();
    }

    private static FormValue part(Map<String, Collection<FormValue>> parts, String name) {
        return requireNonNull(parts.get(name)).iterator().next();
    }

    private static InputStream open(FormValue part) throws IOException {
        return part.isFileItem()
                ? part.getFileItem().getInputStream()
                : new ByteArrayInputStream(part.getValue().getBytes(UTF_8));
    }
}
