package dev.slipway.cli.commands;

import dev.slipway.cli.client.Api;
import dev.slipway.cli.client.EventStream;
import dev.slipway.cli.follow.LogFollower;
import dev.slipway.cli.shell.Printable;
import dev.slipway.cli.shell.Shell;
import dev.slipway.cli.shell.Terminal;
import dev.slipway.contracts.api.RunEvent;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code slipway logs}. */
@Command(name = "logs", description = "Show what a run's scripts printed.")
public final class LogsCommand implements Runnable {
    private final Shell shell;

    @Mixin
    RunArgument run = new RunArgument();

    @Option(names = "-step", paramLabel = "ID", description = "Show only this step.")
    @Nullable
    String step;

    @Option(names = "-follow", description = "Go on until the run ends.")
    boolean follow;

    @Mixin
    DisplayOptions display = new DisplayOptions();

    public LogsCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public void run() {
        Api api = Api.of(shell);
        if (step != null) {
            api.requireStep(run.id, step);
        }
        boolean terminal = shell.terminal().attached(Terminal.Channel.OUTPUT);
        Predicate<String> lines = line -> print(terminal ? Printable.line(line) : line);
        if (display.json) {
            printEvents(api);
        } else if (follow) {
            // Unlike the plain log, the events can be taken up again where a lost connection left them.
            LogFollower log = new LogFollower(lines);
            api.events(run.id).read(received -> !concerns(received.event()) || log.accept(received.event()));
        } else {
            api.logs(run.id, step, lines);
        }
    }

    private void printEvents(Api api) {
        Predicate<EventStream.Received> printer = received -> {
            RunEvent event = received.event();
            boolean logged = event instanceof RunEvent.Output || event instanceof RunEvent.Notice;
            return !logged || !concerns(event) || print(Printable.json(received.json()));
        };
        if (follow) {
            api.events(run.id).read(printer);
        } else {
            api.events(run.id).readStored(printer);
        }
    }

    private boolean concerns(RunEvent event) {
        return step == null
                || switch (event) {
                    case RunEvent.RunChanged changed -> true;
                    case RunEvent.StepChanged changed -> changed.step().id().equals(step);
                    case RunEvent.Output output -> output.step().equals(step);
                    case RunEvent.Notice notice -> notice.step().equals(step);
                };
    }

    /** Tells whether anyone still reads, which {@code head} soon does not. */
    private boolean print(String line) {
        shell.out().print(line + "\n");
        return !shell.out().checkError();
    }
}
