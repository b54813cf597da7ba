package dev.slipway.gateway.openapi;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.contracts.Release;
import dev.slipway.contracts.api.RunEvent;
import dev.slipway.contracts.api.RunRequest;
import io.quarkus.smallrye.openapi.OpenApiFilter;
import jakarta.ws.rs.core.MediaType;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.eclipse.microprofile.openapi.OASFactory;
import org.eclipse.microprofile.openapi.OASFilter;
import org.eclipse.microprofile.openapi.models.OpenAPI;
import org.eclipse.microprofile.openapi.models.Operation;
import org.eclipse.microprofile.openapi.models.PathItem;
import org.eclipse.microprofile.openapi.models.media.Content;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.eclipse.microprofile.openapi.models.media.Schema.SchemaType;
import org.eclipse.microprofile.openapi.models.parameters.Parameter;
import org.eclipse.microprofile.openapi.models.responses.APIResponse;
import org.eclipse.microprofile.openapi.models.security.SecurityScheme;

/** Adds bodies, errors and authentication to the routes that SmallRye has found. It costs a server's start nothing. */
@OpenApiFilter(stages = OpenApiFilter.RunStage.BUILD)
public final class Completion implements OASFilter {
    private static final String BEARER = "bearer";

    @Override
    public void filterOpenAPI(OpenAPI document) {
        Schemas schemas = new Schemas();
        Set<String> subjects = new TreeSet<>();
        new TreeMap<>(document.getPaths().getPathItems())
                .forEach((path, item) -> item.getOperations().forEach((method, operation) -> {
                    Route route = Route.of(operation.getOperationId());
                    subjects.add(route.subject());
                    name(operation, route);
                    requireNonNullElse(operation.getParameters(), List.<Parameter>of())
                            .forEach(QueryParameters::describe);
                    request(operation, route, schemas);
                    responses(operation, route, schemas);
                    Failures.usual(route, path.contains("{"), method != PathItem.HttpMethod.GET).stream()
                            .filter(status -> !operation.getResponses().hasAPIResponse(status))
                            .forEach(status ->
                                    operation.getResponses().addAPIResponse(status, Failures.reference(status)));
                    operation
                            .getResponses()
                            .setAPIResponses(
                                    new TreeMap<>(operation.getResponses().getAPIResponses()));
                    if (route.open()) {
                        operation.setSecurity(List.of());
                    }
                }));
        document.setInfo(OASFactory.createInfo().title("Slipway").version(Release.version()));
        document.setTags(subjects.stream()
                .map(subject -> OASFactory.createTag().name(subject))
                .toList());
        document.setSecurity(List.of(OASFactory.createSecurityRequirement().addScheme(BEARER)));
        document.setComponents(OASFactory.createComponents()
                .responses(Failures.components(schemas))
                .schemas(schemas.named())
                .securitySchemes(Map.of(
                        BEARER,
                        OASFactory.createSecurityScheme()
                                .type(SecurityScheme.Type.HTTP)
                                .scheme(BEARER))));
    }

    static Content content(String type, Schema schema) {
        return OASFactory.createContent()
                .addMediaType(type, OASFactory.createMediaType().schema(schema));
    }

    private static void name(Operation operation, Route route) {
        String subject = route.subject();
        String method = route.method().getName();
        operation.setOperationId(Character.toLowerCase(subject.charAt(0))
                + subject.substring(1)
                + Character.toUpperCase(method.charAt(0))
                + method.substring(1));
        operation.setTags(List.of(subject));
    }

    private static void request(Operation operation, Route route, Schemas schemas) {
        if (operation.getRequestBody() == null) {
            return;
        }
        Optional<Type> type = route.request();
        Content content = type.map(json -> content(MediaType.APPLICATION_JSON, schemas.ofRequest(json)))
                .orElseGet(() -> content(MediaType.WILDCARD, binary()));
        // OpenAPI has one operation for a path and a method, so the routes that take a form are hidden.
        if (type.equals(Optional.of(RunRequest.class))) {
            Schema form = Schemas.plain(SchemaType.OBJECT)
                    .addProperty("request", schemas.ofRequest(RunRequest.class))
                    .addProperty("bundle", binary().description("A tar.gz file."))
                    .addRequired("bundle");
            content.addMediaType(
                    MediaType.MULTIPART_FORM_DATA, OASFactory.createMediaType().schema(form));
        }
        operation.getRequestBody().setContent(content);
    }

    private static void responses(Operation operation, Route route, Schemas schemas) {
        operation.getResponses().getAPIResponses().forEach((status, response) -> {
            if (status.startsWith("4") || status.startsWith("5")) {
                Failures.withBody(response, schemas);
            } else {
                success(response, route, status, schemas);
            }
        });
    }

    private static void success(APIResponse response, Route route, String status, Schemas schemas) {
        response.setContent(route.answer(status)
                .map(type -> content(route.produces(), schemas.ofResponse(type)))
                .orElse(null));
        if (response.getDescription() == null || response.getDescription().isEmpty()) {
            response.setDescription("Done.");
        }
        // OpenAPI 3.1 cannot describe the items of a stream.
        if (route.produces().equals(MediaType.SERVER_SENT_EVENTS)) {
            response.addExtension(
                    "x-event-data",
                    Map.of("$ref", schemas.ofResponse(RunEvent.class).getRef()));
        }
    }

    private static Schema binary() {
        return Schemas.plain(SchemaType.STRING).format("binary");
    }
}
