package dev.slipway.gateway.openapi;

import static java.util.Objects.requireNonNull;

import dev.slipway.contracts.api.ErrorResponse;
import jakarta.ws.rs.core.MediaType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.OASFactory;
import org.eclipse.microprofile.openapi.models.media.Schema.SchemaType;
import org.eclipse.microprofile.openapi.models.responses.APIResponse;

/** The errors that a route can answer with, by its kind. They all have one shape. */
final class Failures {
    private record Failure(String status, String name, String meaning) {}

    private static final Map<String, Failure> ALL = Stream.of(
                    new Failure("400", "BadRequest", "A parameter or the body is malformed."),
                    new Failure("401", "Unauthorized", "The credential is missing or not valid."),
                    new Failure("403", "Forbidden", "The caller may not do this."),
                    new Failure("404", "NotFound", "There is no such thing."),
                    new Failure("406", "NotAcceptable", "The Accept header allows none of the route's types."),
                    new Failure("409", "Conflict", "The run, stack or task is not in a state that allows this."),
                    new Failure("413", "TooLarge", "The request is past the limit that the message names."),
                    new Failure("415", "UnsupportedType", "The Content-Type is not one that the route takes."),
                    new Failure("422", "Invalid", "The configuration or the state has mistakes."),
                    new Failure("429", "TooManyRequests", "The caller is past its rate. Wait as Retry-After says."),
                    new Failure("500", "Failed", "The server failed, or on the routes of tasks, the task did."),
                    new Failure("503", "Unavailable", "The state service or its database is away. Repeat the request."))
            .collect(Collectors.toMap(Failure::status, failure -> failure));

    private Failures() {}

    /** The statuses that need no annotation on a route. */
    static List<String> usual(Route route, boolean hasSubject, boolean changes) {
        List<String> statuses = new ArrayList<>(List.of("400", "406", "429", "500", "503"));
        if (!route.open() || changes) {
            statuses.addAll(List.of("401", "403"));
        }
        if (hasSubject) {
            statuses.add("404");
        }
        if (changes) {
            statuses.addAll(List.of("409", "413", "415", "422"));
        }
        return statuses;
    }

    static APIResponse reference(String status) {
        return OASFactory.createAPIResponse()
                .ref("#/components/responses/" + requireNonNull(ALL.get(status)).name());
    }

    /** What the references lead to. */
    static Map<String, APIResponse> components(Schemas schemas) {
        Map<String, APIResponse> responses = new TreeMap<>();
        ALL.forEach((status, failure) -> {
            APIResponse response = withBody(OASFactory.createAPIResponse().description(failure.meaning()), schemas);
            if (status.equals("429") || status.equals("503")) {
                response.addHeader(
                        "Retry-After",
                        OASFactory.createHeader().description("In seconds.").schema(Schemas.plain(SchemaType.INTEGER)));
            }
            responses.put(failure.name(), response);
        });
        return responses;
    }

    static APIResponse withBody(APIResponse response, Schemas schemas) {
        return response.content(
                Completion.content(MediaType.APPLICATION_JSON, schemas.ofResponse(ErrorResponse.class)));
    }
}
