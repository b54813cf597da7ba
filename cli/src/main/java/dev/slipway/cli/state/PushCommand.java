package dev.slipway.cli.state;

import dev.slipway.cli.client.StateApi;
import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Shell;
import dev.slipway.cli.shell.Words;
import dev.slipway.contracts.api.StateChangeView;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code slipway state push}. */
@Command(name = "state push", description = "Make a terraform.tfstate the state of a stack, which may be new.")
final class PushCommand extends ChangeCommand {
    /** The server has a lower limit of its own. This one stops a wrong file from filling the memory first. */
    private static final int LARGEST_FILE = 256 << 20;

    private final InputStream standardInput;

    @Parameters(paramLabel = "FILE", description = "The state file, or - for standard input.")
    String file = "";

    @Option(names = "-force", description = "Overwrite a state that is newer, or has another lineage.")
    boolean force;

    @Option(
            names = "-pool",
            paramLabel = "NAME",
            description = "The pool of executors for the objects that are new to the stack.")
    @Nullable
    String pool;

    PushCommand(Shell shell, InputStream standardInput) {
        super(shell);
        this.standardInput = standardInput;
    }

    @Override
    StateChangeView change() {
        StateApi api = api();
        Optional<String> known =
                api.local() ? stackName().find() : Optional.of(stackName().require());
        byte[] content = read();
        // A dry run leaves no trace, and any unused name stands for a new stack.
        String name = known.orElseGet(
                () -> dryRun ? UUID.randomUUID().toString() : stackName().create());
        return api.push(name, content, force, dryRun, pool);
    }

    @Override
    Stream<String> describe(StateChangeView change) {
        long added = change.objects().stream()
                .filter(object -> object.from() == null)
                .count();
        long forgotten =
                change.objects().stream().filter(object -> object.to() == null).count();
        String counts = Words.count(added, "object") + " adopted, "
                + (change.objects().size() - added - forgotten) + " changed, " + forgotten + " forgotten.";
        return Stream.concat(
                change.objects().stream()
                        .filter(object -> object.to() == null)
                        .map(object -> (dryRun ? "Would forget " : "Forgot ") + object.from()),
                Stream.of((dryRun ? "Would push the state: " : "Pushed the state: ") + counts));
    }

    private byte[] read() {
        try (InputStream in = file.equals("-")
                ? standardInput
                : Files.newInputStream(shell.directory().resolve(file))) {
            byte[] content = in.readNBytes(LARGEST_FILE + 1);
            if (content.length > LARGEST_FILE) {
                throw new CommandException("The state file has more than " + (LARGEST_FILE >> 20) + " MiB.");
            }
            return content;
        } catch (IOException e) {
            throw new CommandException("Cannot read the state file " + file + ": " + Words.reason(e) + ".", e);
        }
    }
}
