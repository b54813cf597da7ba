package dev.slipway.cli.tasks;

import dev.slipway.cli.client.TaskApi;
import dev.slipway.cli.report.JsonReport;
import dev.slipway.cli.report.RunReport;
import dev.slipway.cli.shell.Printable;
import dev.slipway.cli.shell.Shell;
import dev.slipway.cli.shell.Words;
import dev.slipway.contracts.api.Page;
import dev.slipway.contracts.tasks.TaskEvent;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code slipway task events}. */
@Command(name = "task events", description = "List a task's events, the newest first.")
final class ListEvents implements Runnable {
    private final Shell shell;

    private static final int ERROR_WIDTH = 80;

    @Mixin
    NameArgument task = new NameArgument();

    @Option(names = "-limit", paramLabel = "N", description = "How many to list. By default 20.")
    int limit = 20;

    @Option(names = "-json", description = "Print the list as the REST API gives it.")
    boolean json;

    @Mixin
    AddressOptions address = new AddressOptions();

    ListEvents(Shell shell) {
        this.shell = shell;
    }

    @Override
    public void run() {
        String name = task.require();
        if (limit < 1) {
            throw ExitStatus.BAD_FLAGS.because("-limit must be at least 1, not " + limit + ".");
        }
        TaskApi tasks = address.connect(shell).tasks();
        Page<TaskEvent> page = tasks.events(name, limit);
        if (json) {
            shell.print(JsonReport.indented(page));
        } else if (page.items().isEmpty()) {
            shell.err().println("The task has no events yet.");
        } else {
            List<List<String>> rows = new ArrayList<>();
            rows.add(List.of("STARTED", "TOOK", "TRIGGER", "RESULT", "ATTEMPTS", "RUN", "ERROR"));
            page.items().forEach(event -> rows.add(row(event)));
            shell.print(RunReport.columns(rows));
            if (page.next() != null) {
                shell.err().println("There are older events. Raise -limit to see them.");
            }
        }
    }

    private static List<String> row(TaskEvent event) {
        TaskEvent.Failure error = event.error();
        return List.of(
                RunReport.TIME.format(event.startTime().atZone(ZoneId.systemDefault())),
                Words.duration(Duration.between(event.startTime(), event.endTime())),
                event.trigger().wireName(),
                event.success() ? "succeeded" : "failed",
                Integer.toString(event.attempts()),
                Objects.toString(event.runId(), "-"),
                error == null ? "" : Printable.fit(Printable.line(error.message()), ERROR_WIDTH));
    }
}
