package dev.slipway.cli.services;

import static java.util.Objects.requireNonNull;

import dev.slipway.cli.client.Api;
import dev.slipway.cli.shell.Printable;
import dev.slipway.cli.shell.Shell;
import dev.slipway.cli.shell.Terminal;
import dev.slipway.contracts.api.RunEvent;
import dev.slipway.contracts.api.RunView;
import dev.slipway.contracts.api.ServiceOperation;
import dev.slipway.contracts.api.ServiceView;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code slipway services logs}. */
@Command(name = "services logs", description = "Show the end of a service's log from each of its hosts.")
final class ServiceLogs extends ServiceCommand {
    @Option(names = "-lines", paramLabel = "N", description = "How many lines of each log. By default 100.")
    @Nullable
    Integer lines;

    ServiceLogs(Shell shell) {
        super(shell, ServiceOperation.LOGS);
    }

    @Override
    @Nullable
    Integer lines() {
        return lines;
    }

    /** The hosts answer side by side, so their lines are put back together. */
    @Override
    void report(Api api, RunView run, List<ServiceView> services) {
        boolean terminal = shell.terminal().attached(Terminal.Channel.OUTPUT);
        Map<String, StringBuilder> logs = new LinkedHashMap<>();
        services.forEach(service -> logs.put(service.address(), new StringBuilder()));
        api.events(run.id()).readStored(received -> {
            if (received.event() instanceof RunEvent.Output output) {
                requireNonNull(logs.get(output.address())).append(output.text());
            }
            return true;
        });
        logs.forEach((address, log) -> shell.print(log.toString()
                .lines()
                .map(line -> address + ": " + line)
                .map(line -> (terminal ? Printable.line(line) : line) + "\n")
                .collect(Collectors.joining())));
    }
}
