package dev.slipway.cli.report;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.cli.shell.Printable;
import dev.slipway.cli.shell.Style;
import dev.slipway.cli.shell.Words;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.api.StepView;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The steps of a run that failed. Those that failed in the same way make one entry. */
public final class FailureReport {
    private static final int MOST_ENTRIES = 10;
    private static final int MOST_NAMES = 10;
    private static final int MOST_OUTPUT_LINES = 20;
    private static final int LONGEST_OUTPUT_LINE = 500;
    private static final int LABEL_WIDTH = 13;
    private static final Pattern NUMBER = Pattern.compile("\\d+");

    private record Likeness(
            String kind,
            @Nullable String file,
            int line,
            StepStatus status,
            @Nullable Integer exitStatus,
            String cause,
            String output) {}

    private FailureReport() {}

    public static String render(String run, List<StepView> failures, Style style) {
        Map<Likeness, List<StepView>> groups = new LinkedHashMap<>();
        for (StepView step : failures) {
            groups.computeIfAbsent(likeness(step), likeness -> new ArrayList<>())
                    .add(step);
        }
        StringBuilder text = new StringBuilder();
        groups.values().stream().limit(MOST_ENTRIES).forEach(group -> text.append(entry(run, group, style)));
        List<String> rest = groups.values().stream()
                .skip(MOST_ENTRIES)
                .flatMap(List::stream)
                .map(FailureReport::place)
                .toList();
        if (!rest.isEmpty()) {
            text.append(Words.count(rest.size(), "more step") + " failed: " + Words.some(rest, MOST_NAMES) + ".\n\n");
        }
        return text.toString();
    }

    private static String entry(String run, List<StepView> group, Style style) {
        StepView first = group.getFirst();
        List<String> hosts = group.stream()
                .filter(step -> step.host() != null)
                .map(FailureReport::place)
                .distinct()
                .toList();
        List<String> addresses =
                group.stream().map(StepView::address).distinct().toList();
        String where = switch (hosts.size()) {
            case 0 -> " for " + (addresses.size() == 1 ? first.address() : addresses.size() + " instances");
            case 1 -> " on " + hosts.getFirst();
            default -> " on " + hosts.size() + " hosts";
        };
        String outcome = first.status() == StepStatus.INTERRUPTED ? " was interrupted" : " failed";
        String sample = group.size() == 1 ? "" : " (" + place(first) + ")";
        return style.bold(style.red("Error:")) + " "
                + style.bold(Printable.line(StepNames.kind(first) + outcome + where))
                + "\n\n"
                + field(hosts.size() > 1 ? "hosts" : "host", Words.some(hosts, MOST_NAMES))
                + field("resource", Words.some(addresses, 3))
                + field(
                        "step",
                        StepNames.kind(first)
                                + (first.file() == null ? "" : " at " + first.file() + ":" + first.line()))
                + field("exit status", Objects.toString(first.exitStatus(), ""))
                + field("cause", cause(first))
                + output(first, "  last output" + sample + ":\n", "slipway logs -step " + first.id() + " " + run, style)
                + "\n";
    }

    private static String field(String label, String value) {
        return value.isBlank()
                ? ""
                : "  " + Printable.pad(label + ":", LABEL_WIDTH)
                        + Printable.text(value).strip().replace("\n", "\n  " + " ".repeat(LABEL_WIDTH)) + "\n";
    }

    private static String output(StepView step, String heading, String command, Style style) {
        String output = requireNonNullElse(step.lastOutput(), "").stripTrailing();
        if (output.isEmpty()) {
            return "";
        }
        List<String> lines = List.of(output.split("\n", -1));
        StringBuilder text = new StringBuilder(heading);
        for (String line : lines.subList(Math.max(0, lines.size() - MOST_OUTPUT_LINES), lines.size())) {
            text.append(style.faint("    | ") + end(Printable.line(line)) + "\n");
        }
        boolean cut = lines.size() > MOST_OUTPUT_LINES
                || lines.stream().anyMatch(line -> line.length() > LONGEST_OUTPUT_LINE);
        return text + (cut ? field("all output", command) : "");
    }

    /** The end of a long line, since that is where a script stopped. */
    private static String end(String line) {
        return line.codePointCount(0, line.length()) <= LONGEST_OUTPUT_LINE
                ? line
                : "..." + line.substring(line.offsetByCodePoints(line.length(), -LONGEST_OUTPUT_LINE));
    }

    private static Likeness likeness(StepView step) {
        return new Likeness(
                step.kind(),
                step.file(),
                step.line(),
                step.status(),
                step.exitStatus(),
                outline(cause(step), step),
                outline(requireNonNullElse(step.lastOutput(), ""), step));
    }

    /** The text without what differs from host to host even when the fault is the same: names, times and ids. */
    private static String outline(String text, StepView step) {
        String anonymous = text.replace(step.address(), "");
        return NUMBER.matcher(step.host() == null ? anonymous : anonymous.replace(step.host(), ""))
                .replaceAll("0");
    }

    private static String cause(StepView step) {
        return step.error() == null ? "" : step.error().message();
    }

    private static String place(StepView step) {
        return Printable.line(requireNonNullElse(step.host(), step.address()));
    }
}
