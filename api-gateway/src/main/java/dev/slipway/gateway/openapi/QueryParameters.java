package dev.slipway.gateway.openapi;

import dev.slipway.gateway.http.Parameters;
import java.math.BigDecimal;
import org.eclipse.microprofile.openapi.models.media.Schema.SchemaType;
import org.eclipse.microprofile.openapi.models.parameters.Parameter;

/** The routes take every parameter as text, to refuse a bad one by name. This says what the common ones hold. */
final class QueryParameters {
    private QueryParameters() {}

    static void describe(Parameter parameter) {
        if (parameter.getIn() == Parameter.In.PATH) {
            return;
        }
        switch (parameter.getName()) {
            case "limit" ->
                parameter
                        .description("The most items on a page.")
                        .schema(Schemas.plain(SchemaType.INTEGER)
                                .minimum(BigDecimal.ONE)
                                .maximum(BigDecimal.valueOf(Parameters.LARGEST_PAGE)));
            case "cursor" -> parameter.description("Where the page before this one ended.");
            case "wait" -> parameter.description("How long to wait for news, such as 500ms, 60s or 10m.");
            case "follow", "force", "dry_run", "destroy" -> parameter.schema(Schemas.plain(SchemaType.BOOLEAN));
            case "Idempotency-Key" ->
                parameter.description("A request that repeats the key gets the first one's result.");
            case "Last-Event-ID" -> parameter.description("The stream begins after this event.");
            default -> {}
        }
    }
}
