package dev.slipway.contracts.api;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.time.Instant;

/** Something that happened in a run. Ids count up from 1 without gaps, and the last event is the run's end. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(value = RunEvent.RunChanged.class, name = "run"),
    @JsonSubTypes.Type(value = RunEvent.StepChanged.class, name = "step"),
    @JsonSubTypes.Type(value = RunEvent.Output.class, name = "output"),
    @JsonSubTypes.Type(value = RunEvent.Notice.class, name = "notice")
})
public sealed interface RunEvent {
    long id();

    Instant time();

    /** The run has a new status. */
    record RunChanged(long id, Instant time, RunView run) implements RunEvent {}

    /** A step has started or ended. */
    record StepChanged(long id, Instant time, StepView step) implements RunEvent {}

    /** A piece of what a script printed, with secrets masked. It may begin or end in the middle of a line. */
    record Output(long id, Instant time, String step, String address, String text) implements RunEvent {}

    /** One line from Slipway about a step, such as why it cannot connect yet. */
    record Notice(long id, Instant time, String step, String address, String text) implements RunEvent {}
}
