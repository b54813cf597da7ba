package dev.slipway.cli.commands;

import dev.slipway.cli.report.JsonReport;
import dev.slipway.cli.shell.Shell;
import dev.slipway.cli.shell.Styles;
import picocli.CommandLine.Option;

/** The flags that choose how a result looks. */
final class DisplayOptions {
    @Option(names = "-json", description = "Print JSON.")
    boolean json;

    @Option(names = "-no-color", description = "Use no colors.")
    boolean noColor;

    Styles styles(Shell shell) {
        return Styles.of(shell, noColor);
    }

    static void printJson(Shell shell, Object value) {
        shell.print(JsonReport.indented(value));
    }
}
