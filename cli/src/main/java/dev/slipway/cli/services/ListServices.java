package dev.slipway.cli.services;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.cli.client.Api;
import dev.slipway.cli.report.JsonReport;
import dev.slipway.cli.report.RunReport;
import dev.slipway.cli.shell.Shell;
import dev.slipway.contracts.api.Page;
import dev.slipway.contracts.api.RunView;
import dev.slipway.contracts.api.ServiceOperation;
import dev.slipway.contracts.api.ServiceView;
import dev.slipway.contracts.work.ServiceStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code slipway services list}. */
@Command(name = "services list", description = "Ask the hosts how the stack's services are.")
final class ListServices extends ServiceCommand {
    @Option(names = "-json", description = "Print the list as the REST API gives it.")
    boolean json;

    ListServices(Shell shell) {
        super(shell, ServiceOperation.LIST);
    }

    @Override
    void report(Api api, RunView run, List<ServiceView> services) {
        if (json) {
            shell.print(JsonReport.indented(new Page<>(services, null)));
        } else if (services.isEmpty()) {
            shell.err().println("The stack has no services.");
        } else {
            List<List<String>> rows = new ArrayList<>();
            rows.add(List.of("INSTANCE", "SERVICE", "HOST", "STATE", "PID", "RESTARTS", "SUPERVISOR", "AT BOOT"));
            services.forEach(service -> rows.add(row(service)));
            shell.print(RunReport.columns(rows));
        }
    }

    private static List<String> row(ServiceView service) {
        List<String> row =
                new ArrayList<>(List.of(service.address(), service.name(), requireNonNullElse(service.host(), "-")));
        ServiceStatus status = service.status();
        row.add(status == null ? "unknown" : status.state().wireName());
        row.addAll(
                status == null || status.state() == ServiceStatus.State.ABSENT
                        ? List.of("-", "-", "-", "-")
                        : List.of(
                                Objects.toString(status.pid(), "-"),
                                Integer.toString(status.restarts()),
                                status.supervisor(),
                                status.startsAtBoot() ? "yes" : "no"));
        return row;
    }
}
