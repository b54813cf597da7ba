package dev.slipway.cli.commands;

import dev.slipway.cli.client.Api;
import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Shell;
import dev.slipway.cli.shell.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flag that saves a run's report. */
final class JUnitOption {
    @Option(
            names = "-junit",
            paramLabel = "FILE",
            description = "Write the run as JUnit XML, with a case for each host.")
    @Nullable
    String file;

    /** Refuses the flag before anything runs, if it cannot be honoured. {@code obstacle} says why the CLI would not wait. */
    void check(Shell shell, @Nullable String obstacle) {
        if (file == null) {
            return;
        }
        if (obstacle != null) {
            throw new CommandException("-junit needs the end of the run, " + obstacle + ".");
        }
        Path path = shell.directory().resolve(file).toAbsolutePath();
        try {
            if (path.getParent() != null && !Files.isDirectory(path.getParent())) {
                Files.createDirectories(path.getParent());
            }
        } catch (IOException e) {
            throw unwritable(Words.reason(e));
        }
        if (Files.isDirectory(path) || !Files.isWritable(Files.exists(path) ? path : path.resolveSibling("."))) {
            throw unwritable("it is a directory, or permission is denied");
        }
    }

    void write(Shell shell, Api api, String run) {
        if (file != null) {
            try {
                Files.write(shell.directory().resolve(file), api.junit(run));
            } catch (IOException e) {
                throw unwritable(Words.reason(e));
            }
        }
    }

    private CommandException unwritable(String reason) {
        return new CommandException("Cannot write the report " + file + ": " + reason + ".");
    }
}
