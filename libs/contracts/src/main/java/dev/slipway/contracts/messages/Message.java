package dev.slipway.contracts.messages;

import com.fasterxml.jackson.databind.DeserializationFeature;
import dev.slipway.contracts.Json;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A record on a topic. */
public sealed interface Message permits StackChanged, BatchReady, SealedReports {
    int VERSION = 1;

    int version();

    /** Empty if the text is not such a message, or is of a version that this release does not know. */
    static <M extends Message> Optional<M> parse(@Nullable String json, Class<M> type) {
        if (json == null) {
            return Optional.empty();
        }
        try {
            M message = Json.MAPPER
                    .readerFor(type)
                    .with(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
                    .readValue(json);
            return Optional.ofNullable(message).filter(read -> read.version() == VERSION);
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
