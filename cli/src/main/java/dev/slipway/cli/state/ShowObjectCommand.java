package dev.slipway.cli.state;

import dev.slipway.cli.report.JsonReport;
import dev.slipway.cli.shell.Printable;
import dev.slipway.cli.shell.Shell;
import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.contracts.api.ObjectView;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code slipway state show}. */
@Command(name = "state show", description = "Show the attributes of one resource instance, with sensitive ones masked.")
final class ShowObjectCommand extends StateCommand {
    private static final String INDENT = "    ";

    @Parameters(paramLabel = "ADDRESS", description = "The instance, as \"slipway state list\" lists it.")
    String address = "";

    @Option(names = "-json", description = "Print JSON.")
    boolean json;

    ShowObjectCommand(Shell shell) {
        super(shell);
    }

    @Override
    public void run() {
        ObjectView object = api().object(stackName().require(), address);
        if (json) {
            shell.print(JsonReport.indented(object));
            return;
        }
        InstanceAddress instance = InstanceAddress.parse(object.address());
        int width = object.attributes().keySet().stream()
                .mapToInt(Printable::width)
                .max()
                .orElse(0);
        List<String> lines = new ArrayList<>();
        lines.add("# " + instance + ":" + (object.tainted() ? " (tainted)" : ""));
        lines.add("resource \"" + instance.type() + "\" \"" + instance.name() + "\" {");
        object.attributes()
                .forEach((name, text) ->
                        lines.add(INDENT + Printable.pad(name, width) + " = " + text.replace("\n", "\n" + INDENT)));
        lines.add("}");
        printLines(lines.stream());
    }
}
