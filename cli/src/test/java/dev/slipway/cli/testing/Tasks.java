package dev.slipway.cli.testing;

import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.Caller;
import dev.slipway.contracts.tasks.BufferPeriod;
import dev.slipway.contracts.tasks.ConsulAccess;
import dev.slipway.contracts.tasks.Driver;
import dev.slipway.contracts.tasks.Firing;
import dev.slipway.contracts.tasks.TaskEvent;
import dev.slipway.contracts.tasks.TaskSetup;
import dev.slipway.contracts.tasks.TaskSpec;
import dev.slipway.contracts.tasks.TlsSettings;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Tasks and their firings as a server gives them. */
public final class Tasks {
    private static final TaskEvent.Config CONFIG = new TaskEvent.Config(List.of(), List.of(), "./module");

    private Tasks() {}

    /** The firing {@code f-TASK}, which has not ended. */
    public static Firing begun(String task) {
        return new Firing(
                "f-" + task,
                0,
                task,
                Firing.Purpose.APPLY,
                Firing.Reason.START,
                List.of(),
                Runs.START,
                null,
                null,
                CONFIG);
    }

    /** The same with the run {@code r-TASK}. It has failed if there is an error. */
    public static Firing ended(String task, Firing.Purpose purpose, ApiError error) {
        return new Firing(
                "f-" + task,
                1,
                task,
                purpose,
                Firing.Reason.START,
                List.of("r-" + task),
                Runs.START,
                Runs.START.plusSeconds(2),
                error,
                CONFIG);
    }

    public static Firing applied(String task) {
        return ended(task, Firing.Purpose.APPLY, null);
    }

    public static Firing failed(String task, String code, String message) {
        return ended(task, Firing.Purpose.APPLY, ApiError.of(code, message));
    }

    /** A task that runs each day. */
    public static TaskSpec spec(String name, boolean enabled) {
        TaskSpec.Condition daily = new TaskSpec.Condition(null, null, null, new TaskSpec.Schedule("@daily"), null);
        return new TaskSpec(name, null, enabled, "./module", null, null, null, null, daily, null);
    }

    /** A configuration with the Slipway driver that was started in a directory. */
    public static TaskSetup setup(Path directory) {
        return new TaskSetup(
                "cts:8558",
                new Caller(directory.toString(), "/home/daemon", Map.of()),
                directory.resolve("work").toString(),
                new BufferPeriod(true, "5s", "20s"),
                new ConsulAccess(
                        URI.create("http://consul.invalid"), null, null, TlsSettings.DEFAULT, Duration.ofSeconds(1)),
                new Driver(null, Map.of()),
                List.of(),
                "UTC");
    }
}
