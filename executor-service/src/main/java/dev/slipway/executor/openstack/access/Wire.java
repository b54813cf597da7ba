package dev.slipway.executor.openstack.access;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.slipway.contracts.Json;
import dev.slipway.executor.provider.ProviderException;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** OpenStack's JSON. A text, list or map that is null or absent reads as empty, and a record's empty ones are not sent. */
public final class Wire {
    static final ObjectMapper MAPPER = mapper();

    private Wire() {}

    public static <T> T read(JsonNode json, Class<T> type) {
        try {
            T value = json.isObject() ? MAPPER.treeToValue(json, type) : null;
            if (value != null) {
                return value;
            }
        } catch (IOException | IllegalArgumentException e) {
            throw unreadable(type);
        }
        throw unreadable(type);
    }

    private static ProviderException unreadable(Class<?> type) {
        return ProviderException.uncertain(
                "openstack_reply",
                "OpenStack's reply does not describe a " + type.getSimpleName()
                        + " as the API does. Check the endpoint.");
    }

    private static ObjectMapper mapper() {
        ObjectMapper mapper = Json.configure(new ObjectMapper());
        for (Class<?> type : List.of(String.class, List.class, Map.class)) {
            mapper.configOverride(type).setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY));
        }
        return mapper.setDefaultPropertyInclusion(
                JsonInclude.Value.construct(JsonInclude.Include.NON_EMPTY, JsonInclude.Include.ALWAYS));
    }
}
