package dev.slipway.contracts.work;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Something that an executor tells the state service about a step. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "report")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Report.Started.class, name = "started"),
    @JsonSubTypes.Type(value = Report.Printed.class, name = "printed"),
    @JsonSubTypes.Type(value = Report.Noted.class, name = "noted"),
    @JsonSubTypes.Type(value = Report.Intended.class, name = "intended"),
    @JsonSubTypes.Type(value = Report.Ended.class, name = "ended")
})
public sealed interface Report {
    String step();

    record Started(String step, @Nullable String host, Instant time) implements Report {}

    /** {@code nextOffset} is where in the host's journal another executor would read on. */
    record Printed(String step, String text, long nextOffset) implements Report {}

    record Noted(String step, String text) implements Report {}

    /** The step is about to create something, which its provider can find again from this. */
    record Intended(String step, ResourceObject intent) implements Report {}

    record Ended(String step, StepResult result, Instant time) implements Report {}
}
