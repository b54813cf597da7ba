package dev.slipway.cli.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code slipway backup}. The server's program does the work, since it knows the database. */
@Command(name = "backup", description = "Write the local server's data and keys to a file.")
public final class BackupCommand implements Callable<Integer> {
    private static final String ERROR_PREFIX = "Error: ";

    private final Shell shell;

    @Parameters(paramLabel = "FILE", description = "Where to write it. An earlier backup of that name is replaced.")
    String file = "";

    public BackupCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        LocalHome home = home(shell);
        Path path = shell.directory().resolve(file);
        if (!Files.isDirectory(home.directory())) {
            throw new CommandException("There is nothing to back up: no server has run in " + home.directory() + ".");
        }
        Path parent = requireNonNullElse(path.getParent(), path);
        if (!Files.isDirectory(parent)) {
            throw new CommandException("There is no directory " + parent + " to write the backup in.");
        }
        run(shell, home, "backup", path);
        shell.err().print("Wrote " + path + ". It holds the secret key and the admin token, so keep it private.\n");
        return 0;
    }

    private static LocalHome home(Shell shell) {
        if (shell.variable("SLIPWAY_ADDR").isPresent()) {
            throw new CommandException("Backup and restore are for the local server, and SLIPWAY_ADDR names another."
                    + " Unset it. A cluster's backup is its PostgreSQL database and its secret key.");
        }
        return LocalHome.of(shell.environment());
    }

    private static void run(Shell shell, LocalHome home, String job, Path file)
            throws IOException, InterruptedException {
        ProcessBuilder command = ServerProgram.find().command(home, shell.environment());
        command.command().addAll(List.of(job, file.toString()));
        Process process = command.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            int error = output.indexOf(ERROR_PREFIX);
            throw new CommandException("The " + job + " failed. "
                    + (error < 0 ? output : output.substring(error + ERROR_PREFIX.length())).strip());
        }
    }

    /** {@code slipway restore}. */
    @Command(name = "restore", description = "Fill an empty SLIPWAY_HOME from a backup.")
    public static final class Restore implements Callable<Integer> {
        private final Shell shell;

        @Parameters(paramLabel = "FILE", description = "What \"slipway backup\" wrote.")
        String file = "";

        public Restore(Shell shell) {
            this.shell = shell;
        }

        @Override
        public Integer call() throws IOException, InterruptedException {
            LocalHome home = home(shell);
            Path path = shell.directory().resolve(file);
            if (!Files.isRegularFile(path)) {
                throw new CommandException("There is no file " + path + ".");
            }
            home.create();
            run(shell, home, "restore", path);
            shell.err()
                    .print("Restored " + path + " into " + home.directory() + ". The next command starts the server,"
                            + " which carries on with the backup's tasks and open runs.\n");
            return 0;
        }
    }
}
