package dev.slipway.contracts.messages;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.DeserializationFeature;
import dev.slipway.contracts.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A record on a topic. */
public sealed interface Message permits StackChanged, BatchReady, SealedReports {
    int VERSION = 1;

    int version();

    /** Skips, with a warning, what is not such a message or is of a version that this release does not know. */
    static <M extends Message> List<M> parseAll(List<? extends @Nullable String> records, Class<M> type) {
        List<M> messages = new ArrayList<>();
        for (String json : records) {
            parse(json, type).ifPresent(messages::add);
        }
        if (messages.size() < records.size()) {
            System.getLogger(Message.class.getName())
                    .log(
                            System.Logger.Level.WARNING,
                            "Skipped " + (records.size() - messages.size()) + " unreadable " + type.getSimpleName());
        }
        return messages;
    }

    private static <M extends Message> Optional<M> parse(@Nullable String json, Class<M> type) {
        try {
            M message = Json.MAPPER
                    .readerFor(type)
                    .with(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
                    .readValue(requireNonNullElse(json, "null"));
            return Optional.ofNullable(message).filter(read -> read.version() == VERSION);
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
