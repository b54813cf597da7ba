package dev.slipway.cli.state;

import dev.slipway.cli.report.JsonReport;
import dev.slipway.cli.shell.Printable;
import dev.slipway.cli.shell.Shell;
import dev.slipway.cli.shell.Style;
import dev.slipway.cli.shell.Styles;
import dev.slipway.contracts.api.StateChangeView;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** What the commands that change a state share. */
abstract class ChangeCommand extends StateCommand {
    @Option(names = "-dry-run", description = "Only show what would change.")
    boolean dryRun;

    @Option(names = "-json", description = "Print JSON.")
    boolean json;

    ChangeCommand(Shell shell) {
        super(shell);
    }

    abstract StateChangeView change();

    abstract Stream<String> describe(StateChangeView change);

    @Override
    public final void run() {
        StateChangeView change = change();
        if (json) {
            shell.print(JsonReport.indented(change));
            return;
        }
        printLines(describe(change));
        Style style = Styles.of(shell, noColor).err();
        change.warnings().forEach(warning -> shell.err().println(style.yellow("Warning: " + Printable.text(warning))));
    }
}
