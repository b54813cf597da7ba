package dev.slipway.cli.progress;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.cli.report.StepNames;
import dev.slipway.cli.shell.Printable;
import dev.slipway.cli.shell.Style;
import dev.slipway.cli.shell.Words;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.api.StepView;
import java.time.Duration;
import java.time.Instant;

/** The lines that tell of a step's start and end. */
final class StepLines {
    private StepLines() {}

    static String started(StepView step) {
        String doing = switch (step.kind()) {
            case "create" -> "Creating";
            case "update" -> "Modifying";
            case "delete" -> "Destroying";
            case "read" -> "Reading";
            default -> "Running " + name(step);
        };
        return Printable.line(step.address() + ": " + doing + "...");
    }

    static String ended(StepView step, Style style) {
        Instant start = step.startedAt();
        Instant end = step.endedAt();
        String after = start == null || end == null ? "" : " after " + Words.duration(Duration.between(start, end));
        ApiError error = step.error();
        String cause =
                error == null ? "" : ": " + error.message().lines().findFirst().orElse("");
        String outcome = switch (step.status()) {
            case PENDING, RUNNING, SKIPPED, CANCELLED -> step.status().wireName() + after;
            case SUCCEEDED -> "complete" + after;
            case FAILED, INTERRUPTED -> step.status().wireName() + after + cause;
        };
        String line = Printable.line(step.address() + ": " + name(step) + " " + outcome);
        return step.status() == StepStatus.FAILED || step.status() == StepStatus.INTERRUPTED ? style.red(line) : line;
    }

    /** For instance "remote-exec (main.tf:12)". */
    static String label(StepView step) {
        return Printable.line(
                StepNames.kind(step) + (step.file() == null ? "" : " (" + step.file() + ":" + step.line() + ")"));
    }

    /** The host, or the resource for a step that has none. */
    static String place(StepView step) {
        return Printable.line(requireNonNullElse(step.host(), step.address()));
    }

    private static String name(StepView step) {
        return switch (step.kind()) {
            case "create" -> "Creation";
            case "update" -> "Modification";
            case "delete" -> "Destruction";
            case "read" -> "Read";
            default -> label(step) + (step.host() == null ? "" : " on " + step.host());
        };
    }
}
