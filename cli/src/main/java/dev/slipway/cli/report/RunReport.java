package dev.slipway.cli.report;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.cli.shell.Printable;
import dev.slipway.cli.shell.Style;
import dev.slipway.cli.shell.Words;
import dev.slipway.contracts.api.Action;
import dev.slipway.contracts.api.ChangeCounts;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.RunView;
import dev.slipway.contracts.api.StepCounts;
import dev.slipway.contracts.api.StepView;
import java.time.Duration;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs in a list, one run in detail, and the line that closes one. */
public final class RunReport {
    public static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT);

    private RunReport() {}

    public static String table(List<RunView> runs, ZoneId zone) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("RUN", "STACK", "ACTION", "STATUS", "CHANGES", "STEPS", "CREATED", "TOOK"));
        for (RunView run : runs) {
            ChangeCounts changes = run.changes();
            rows.add(List.of(
                    run.id(),
                    run.stack(),
                    command(run),
                    run.status().wireName(),
                    changes == null ? "-" : "+" + changes.add() + " ~" + changes.change() + " -" + changes.destroy(),
                    run.steps().total() == 0
                            ? "-"
                            : run.steps().succeeded() + "/" + run.steps().total(),
                    TIME.format(run.createdAt().atZone(zone)),
                    took(run).orElse("-")));
        }
        return columns(rows);
    }

    public static String details(RunView run, ZoneId zone) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("Run:", run.id()));
        rows.add(List.of("Stack:", run.stack()));
        rows.add(List.of("Action:", command(run)));
        if (run.resumes() != null) {
            rows.add(List.of("Resumes:", run.resumes()));
        }
        rows.add(List.of("Status:", run.status().wireName()));
        rows.add(List.of("Created:", TIME.format(run.createdAt().atZone(zone))));
        took(run).ifPresent(took -> rows.add(List.of("Took:", took)));
        if (run.steps().total() > 0) {
            rows.add(List.of("Steps:", steps(run.steps())));
        }
        return columns(rows);
    }

    /** The steps that are running, with their hosts. */
    public static String running(List<StepView> steps) {
        return columns(steps.stream()
                .map(step -> List.of(
                        "  " + step.address(),
                        StepNames.kind(step),
                        requireNonNullElse(step.host(), "-"),
                        step.file() == null ? "-" : step.file() + ":" + step.line()))
                .toList());
    }

    /** What a successful apply or destroy did, in Terraform's words. */
    public static String success(RunView run, Style style) {
        ChangeCounts changes = requireNonNullElse(run.changes(), new ChangeCounts(0, 0, 0, 0));
        String summary = run.action() == Action.DESTROY
                ? "Destroy complete! Resources: "
                : "Apply complete! Resources: " + (changes.imports() == 0 ? "" : changes.imports() + " imported, ")
                        + changes.add() + " added, " + changes.change() + " changed, ";
        summary += changes.destroy() + " destroyed"
                + (changes.forget() == 0 ? "" : ", " + changes.forget() + " forgotten")
                + (changes.resume() == 0 ? "" : ", " + changes.resume() + " resumed") + ".";
        return style.bold(style.green(summary)) + "\n" + outputs(run, style);
    }

    public static String outputs(RunView run, Style style) {
        return run.outputs().isEmpty() ? "" : "\n" + style.bold("Outputs:") + "\n\n" + OutputReport.list(run.outputs());
    }

    public static String beginning(RunView run) {
        return "Run " + run.id() + " of the stack " + run.stack()
                + (run.resumes() == null ? "" : ", which resumes " + run.resumes()) + ".";
    }

    /** The command that started the run, with the flag that set its goal. */
    private static String command(RunView run) {
        if (run.resumes() != null) {
            return "resume";
        }
        return run.action().wireName()
                + switch (run.goal()) {
                    case CONVERGE -> "";
                    case DESTROY -> run.action() == Action.DESTROY ? "" : " -destroy";
                    case REFRESH -> " -refresh-only";
                };
    }

    /** For instance "Run r1 failed after 2.1s. Steps: 5 succeeded, 1 failed." */
    public static String ending(RunView run) {
        String outcome = run.status() == RunStatus.CANCELLED
                ? "was cancelled"
                : run.status().wireName();
        return "Run " + run.id() + " " + outcome
                + took(run).map(took -> " after " + took).orElse("") + "."
                + (run.steps().total() == 0 ? "" : " Steps: " + steps(run.steps()) + ".");
    }

    private static String steps(StepCounts counts) {
        return Stream.of(
                        Map.entry("succeeded", counts.succeeded()),
                        Map.entry("running", counts.running()),
                        Map.entry("pending", counts.pending()),
                        Map.entry("failed", counts.failed()),
                        Map.entry("interrupted", counts.interrupted()),
                        Map.entry("skipped", counts.skipped()),
                        Map.entry("cancelled", counts.cancelled()))
                .filter(count -> count.getValue() > 0)
                .map(count -> count.getValue() + " " + count.getKey())
                .collect(Collectors.joining(", "));
    }

    private static Optional<String> took(RunView run) {
        return run.startedAt() == null || run.endedAt() == null
                ? Optional.empty()
                : Optional.of(Words.duration(Duration.between(run.startedAt(), run.endedAt())));
    }

    public static String columns(List<List<String>> rows) {
        int[] widths = new int[rows.isEmpty() ? 0 : rows.getFirst().size()];
        for (List<String> row : rows) {
            Arrays.setAll(widths, column -> Math.max(widths[column], Printable.width(row.get(column))));
        }
        StringBuilder text = new StringBuilder();
        for (List<String> row : rows) {
            String line = IntStream.range(0, widths.length)
                    .mapToObj(column -> Printable.pad(row.get(column), widths[column]))
                    .collect(Collectors.joining("  "));
            text.append(Printable.line(line).stripTrailing()).append('\n');
        }
        return text.toString();
    }
}
