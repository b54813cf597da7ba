package dev.slipway.gateway.reports;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.Problem;
import dev.slipway.contracts.api.RunEvent;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.RunView;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.api.StepView;
import dev.slipway.gateway.reports.Case.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Sorts the steps and the output of a run that has ended into one case for each host. */
final class Cases {
    /** GitLab takes no report of over 30 MB, and a run may have 1,000 hosts. */
    static final int MOST_OUTPUT = 16_384;

    private static final List<StepStatus> WORST_FIRST = List.of(
            StepStatus.FAILED,
            StepStatus.INTERRUPTED,
            StepStatus.CANCELLED,
            StepStatus.SKIPPED,
            StepStatus.RUNNING,
            StepStatus.PENDING,
            StepStatus.SUCCEEDED);

    private static final class Group {
        final List<StepView> steps = new ArrayList<>();
        final StringBuilder output = new StringBuilder();
        long printed;

        void print(String text) {
            printed += text.length();
            output.append(text);
            if (output.length() > 2 * MOST_OUTPUT) {
                output.delete(0, output.length() - MOST_OUTPUT);
            }
        }

        String tail() {
            return printed <= MOST_OUTPUT
                    ? output.toString()
                    : "[slipway] " + (printed - MOST_OUTPUT) + " earlier characters are only in the log.\n"
                            + output.substring(output.length() - MOST_OUTPUT);
        }
    }

    private final RunView run;
    private final Map<String, Group> byName = new LinkedHashMap<>();
    private final Map<String, Group> byStep = new HashMap<>();

    /** A step with no host goes with its instance's host. If there is none, it matters only if it did not succeed. */
    Cases(RunView run, List<StepView> steps) {
        this.run = run;
        Map<String, String> hosts = new HashMap<>();
        steps.forEach(
                step -> Optional.ofNullable(step.host()).ifPresent(host -> hosts.putIfAbsent(step.address(), host)));
        for (StepView step : steps) {
            String host = step.host() == null ? hosts.get(step.address()) : step.host();
            if (host != null || step.status() != StepStatus.SUCCEEDED) {
                Group group = byName.computeIfAbsent(requireNonNullElse(host, step.address()), name -> new Group());
                group.steps.add(step);
                byStep.put(step.id(), group);
            }
        }
    }

    void note(RunEvent event) {
        switch (event) {
            case RunEvent.Output output -> print(output.step(), output.text());
            case RunEvent.Notice notice -> print(notice.step(), "[slipway] " + notice.text() + "\n");
            default -> {}
        }
    }

    /** The run has a case of its own where the report would be empty, or would not show why the run did not succeed. */
    List<Case> all() {
        List<Case> cases = new ArrayList<>();
        byName.forEach((name, group) -> cases.add(of(name, group)));
        boolean explained =
                cases.stream().anyMatch(each -> each.verdict() == Verdict.FAILURE || each.verdict() == Verdict.ERROR);
        boolean diagnosed = run.error() != null && !run.error().diagnostics().isEmpty();
        if (cases.isEmpty() || diagnosed || (run.status() != RunStatus.SUCCEEDED && !explained)) {
            cases.add(ofRun());
        }
        return cases;
    }

    static Duration between(@Nullable Instant start, @Nullable Instant end) {
        return start == null || end == null || end.isBefore(start) ? Duration.ZERO : Duration.between(start, end);
    }

    private void print(String step, String text) {
        Optional.ofNullable(byStep.get(step)).ifPresent(group -> group.print(text));
    }

    private static Case of(String name, Group group) {
        StepView worst = group.steps.stream()
                .min(Comparator.comparingInt(step -> WORST_FIRST.indexOf(step.status())))
                .orElseThrow();
        Verdict verdict = switch (worst.status()) {
            case SUCCEEDED -> Verdict.PASSED;
            case FAILED -> Verdict.FAILURE;
            case INTERRUPTED -> Verdict.ERROR;
            case CANCELLED, SKIPPED, RUNNING, PENDING -> Verdict.SKIPPED;
        };
        Duration time = group.steps.stream()
                .map(step -> between(step.startedAt(), step.endedAt()))
                .reduce(Duration.ZERO, Duration::plus);
        String detail = group.steps.stream()
                .filter(step -> step.status() != StepStatus.SUCCEEDED)
                .map(step -> step.address() + ": " + summary(step) + "\n" + diagnostics(step.error())
                        + (step.lastOutput() == null ? "" : step.lastOutput().stripTrailing() + "\n"))
                .collect(Collectors.joining());
        return new Case(name, time, verdict, summary(worst), detail, group.tail());
    }

    private Case ofRun() {
        ApiError error = run.error();
        return new Case(
                "run",
                between(run.startedAt(), run.endedAt()),
                run.status() == RunStatus.SUCCEEDED ? Verdict.PASSED : Verdict.ERROR,
                error == null ? "The run was " + run.status().wireName() + "." : error.message(),
                diagnostics(error),
                "");
    }

    private static String summary(StepView step) {
        return step.kind() + place(step.file(), step.line()) + " "
                + step.status().wireName() + "."
                + (step.error() == null ? "" : " " + step.error().message());
    }

    private static String diagnostics(@Nullable ApiError error) {
        return (error == null ? List.<Problem>of() : error.diagnostics())
                .stream()
                        .map(problem -> problem.summary() + place(problem.file(), problem.line()) + ": "
                                + problem.detail() + "\n")
                        .collect(Collectors.joining());
    }

    private static String place(@Nullable String file, int line) {
        return file == null ? "" : " (" + file + ":" + line + ")";
    }
}
