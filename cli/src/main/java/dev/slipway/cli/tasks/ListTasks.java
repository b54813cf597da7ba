package dev.slipway.cli.tasks;

import dev.slipway.cli.client.TaskApi;
import dev.slipway.cli.report.JsonReport;
import dev.slipway.cli.report.RunReport;
import dev.slipway.cli.shell.Shell;
import dev.slipway.contracts.api.Page;
import dev.slipway.contracts.tasks.TaskSpec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code slipway task list}. */
@Command(name = "task list", description = "List the tasks, with their statuses.")
final class ListTasks implements Runnable {
    private final Shell shell;

    private record Listed(TaskSpec task, String status) {}

    @Option(names = "-json", description = "Print JSON.")
    boolean json;

    @Mixin
    AddressOptions address = new AddressOptions();

    ListTasks(Shell shell) {
        this.shell = shell;
    }

    @Override
    public void run() {
        TaskApi tasks = address.connect(shell).tasks();
        Map<String, TaskApi.Status> statuses = tasks.statuses();
        List<Listed> listed = tasks.tasks().stream()
                .sorted(Comparator.comparing(TaskSpec::name))
                .map(task -> new Listed(
                        task,
                        statuses.getOrDefault(task.name(), new TaskApi.Status("unknown"))
                                .status()))
                .toList();
        if (json) {
            shell.print(JsonReport.indented(new Page<>(listed, null)));
        } else if (listed.isEmpty()) {
            shell.err().println("There are no tasks.");
        } else {
            List<List<String>> rows = new ArrayList<>();
            rows.add(List.of("TASK", "ENABLED", "STATUS", "CONDITION", "MODULE"));
            for (Listed entry : listed) {
                TaskSpec task = entry.task();
                rows.add(List.of(
                        task.name(),
                        task.wantsEnabled() ? "yes" : "no",
                        entry.status(),
                        kind(task.condition()),
                        task.module()));
            }
            shell.print(RunReport.columns(rows));
        }
    }

    private static String kind(TaskSpec.Condition condition) {
        if (condition.catalogServices() != null) {
            return "catalog-services";
        }
        if (condition.consulKv() != null) {
            return "consul-kv";
        }
        if (condition.schedule() != null) {
            return "schedule";
        }
        return condition.webhook() != null ? "webhook" : "services";
    }
}
