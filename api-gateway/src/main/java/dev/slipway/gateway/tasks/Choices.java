package dev.slipway.gateway.tasks;

import dev.slipway.contracts.WireName;
import dev.slipway.gateway.http.Parameters;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Reads the query parameters of Consul-Terraform-Sync, which may not repeat. */
final class Choices {
    private Choices() {}

    static <E extends WireName> Optional<E> of(UriInfo uri, String name, E[] choices) {
        List<String> given = uri.getQueryParameters().getOrDefault(name, List.of());
        if (given.size() > 1) {
            throw Parameters.bad(name + " may be given only once.");
        }
        return given.stream().findFirst().map(text -> Parameters.choice(name, text.toLowerCase(Locale.ROOT), choices));
    }
}
