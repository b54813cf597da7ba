package dev.slipway.cli.state;

import dev.slipway.cli.shell.Shell;
import dev.slipway.contracts.api.StateChangeView;
import dev.slipway.contracts.api.StateRequest;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code slipway taint}. */
@Command(name = "taint", description = "Have the next apply replace a resource instance.")
public class TaintCommand extends ChangeCommand {
    private final boolean taint;

    @Parameters(paramLabel = "ADDRESS", description = "The instance, as \"slipway state list\" lists it.")
    String address = "";

    @Option(names = "-allow-missing", description = "Succeed even if the state has no such instance.")
    boolean allowMissing;

    public TaintCommand(Shell shell) {
        this(shell, true);
    }

    private TaintCommand(Shell shell, boolean taint) {
        super(shell);
        this.taint = taint;
    }

    @Override
    StateChangeView change() {
        return api().taint(stackName().require(), taint, new StateRequest.Taint(address, allowMissing, dryRun));
    }

    @Override
    Stream<String> describe(StateChangeView change) {
        String done = taint ? "Tainted " : "Untainted ";
        String planned = taint ? "Would taint " : "Would untaint ";
        return change.objects().stream().map(object -> (dryRun ? planned : done) + object.to());
    }

    /** {@code slipway untaint}. */
    @Command(name = "untaint", description = "Keep a tainted resource instance as it is.")
    public static final class Untaint extends TaintCommand {
        public Untaint(Shell shell) {
            super(shell, false);
        }
    }
}
