package dev.slipway.cli.access;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.cli.client.AccessApi;
import dev.slipway.cli.report.JsonReport;
import dev.slipway.cli.report.RunReport;
import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Printable;
import dev.slipway.cli.shell.Shell;
import dev.slipway.contracts.access.AuditEntry;
import dev.slipway.contracts.api.Page;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code slipway audit}. */
@Command(name = "audit", description = "List who has asked for which change, the newest first.")
public final class AuditCommand implements Runnable {
    private final Shell shell;

    @Option(names = "-stack", paramLabel = "NAME", description = "Only those about this stack.")
    @Nullable
    String stack;

    @Option(names = "-run", paramLabel = "RUN", description = "Only those about this run.")
    @Nullable
    String run;

    @Option(names = "-actor", paramLabel = "NAME", description = "Only those of this caller.")
    @Nullable
    String actor;

    @Option(names = "-action", paramLabel = "ACTION", description = "Only this action, such as run.approve.")
    @Nullable
    String action;

    @Option(names = "-limit", paramLabel = "N", description = "How many to list. By default 50.")
    int limit = 50;

    @Option(names = "-json", description = "Print JSON.")
    boolean json;

    public AuditCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public void run() {
        if (limit < 1) {
            throw new CommandException("-limit must be at least 1, not " + limit + ".");
        }
        Map<String, String> filters = new TreeMap<>();
        Optional.ofNullable(stack).ifPresent(value -> filters.put("stack", value));
        Optional.ofNullable(run).ifPresent(value -> filters.put("run", value));
        Optional.ofNullable(actor).ifPresent(value -> filters.put("actor", value));
        Optional.ofNullable(action).ifPresent(value -> filters.put("action", value));
        Page<AuditEntry> page = new AccessApi(shell).audit(filters, limit);
        if (json) {
            shell.print(JsonReport.indented(page));
        } else if (page.items().isEmpty()) {
            shell.err().println("There are no such entries.");
        } else {
            List<String> heading = List.of("TIME", "ACTOR", "ACTION", "STATUS", "STACK", "RUN", "SUBJECT");
            shell.print(RunReport.columns(
                    Stream.concat(Stream.of(heading), page.items().stream().map(AuditCommand::row))
                            .toList()));
            if (page.next() != null) {
                shell.err().println("There are older entries. Raise -limit to see them.");
            }
        }
    }

    private static List<String> row(AuditEntry entry) {
        return Stream.of(
                        RunReport.TIME.format(entry.time().atZone(ZoneId.systemDefault())),
                        entry.actor(),
                        entry.action(),
                        Objects.toString(entry.status(), "?"),
                        requireNonNullElse(entry.stack(), "-"),
                        requireNonNullElse(entry.run(), "-"),
                        requireNonNullElse(entry.subject(), entry.request()))
                .map(Printable::line)
                .toList();
    }
}
