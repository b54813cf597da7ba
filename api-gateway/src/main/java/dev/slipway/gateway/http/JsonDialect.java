package dev.slipway.gateway.http;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.slipway.contracts.Json;
import io.quarkus.jackson.ObjectMapperCustomizer;
import jakarta.inject.Singleton;

/** Makes the routes write Slipway's JSON. */
@Singleton
public final class JsonDialect implements ObjectMapperCustomizer {
    @Override
    public void customize(ObjectMapper mapper) {
        Json.configure(mapper);
    }
}
