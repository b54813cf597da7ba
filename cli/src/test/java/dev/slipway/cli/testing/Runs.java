package dev.slipway.cli.testing;

import dev.slipway.contracts.api.Action;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.ChangeCounts;
import dev.slipway.contracts.api.RunEvent;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.RunView;
import dev.slipway.contracts.api.StepCounts;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.api.StepView;
import dev.slipway.contracts.planning.RunOptions;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Runs, steps and events as a server gives them. */
public final class Runs {
    public static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

    private Runs() {}

    /** The run {@code r1} of the stack {@code web}, which adds one resource once it is planned. */
    public static RunView run(RunStatus status) {
        return run(status, StepCounts.NONE);
    }

    public static RunView run(RunStatus status, StepCounts steps) {
        boolean planned = status != RunStatus.QUEUED && status != RunStatus.PLANNING;
        return new RunView(
                "r1",
                "web",
                Action.APPLY,
                RunOptions.Goal.CONVERGE,
                null,
                status,
                steps,
                planned ? new ChangeCounts(1, 0, 0, 0) : null,
                Map.of(),
                null,
                START,
                START,
                status == RunStatus.APPLYING || status.ended() ? START : null,
                status.ended() ? START.plusSeconds(3) : null,
                List.of());
    }

    /** A script's step. Its id is its host. */
    public static StepView step(String host, StepStatus status) {
        return new StepView(
                host, address(host), "remote-exec", host, "main.tf", 12, status, null, null, null, null, null);
    }

    public static StepView failed(String host, int exitStatus, String output) {
        return new StepView(
                host,
                address(host),
                "remote-exec",
                host,
                "main.tf",
                12,
                StepStatus.FAILED,
                exitStatus,
                ApiError.of("script_failed", "The script failed."),
                output,
                START,
                START.plusSeconds(2));
    }

    public static RunEvent changed(RunView run) {
        return new RunEvent.RunChanged(0, START, run);
    }

    public static RunEvent changed(StepView step) {
        return new RunEvent.StepChanged(0, START, step);
    }

    public static RunEvent output(String host, String text) {
        return new RunEvent.Output(0, START, host, address(host), text);
    }

    public static RunEvent notice(String host, String text) {
        return new RunEvent.Notice(0, START, host, address(host), text);
    }

    private static String address(String host) {
        return "app." + host;
    }
}
