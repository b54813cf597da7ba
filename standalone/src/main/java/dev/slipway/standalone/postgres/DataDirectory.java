package dev.slipway.standalone.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.slipway.standalone.machine.PrivateFiles;
import dev.slipway.standalone.machine.StartException;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A database cluster in {@code data}, and its {@code password} beside it. Both appear in one step, or not at all. */
record DataDirectory(Path root) {
    static final String USER = "slipway";
    static final String DATABASE = "slipway";

    private static final System.Logger LOG = System.getLogger(DataDirectory.class.getName());

    Path data() {
        return root.resolve("data");
    }

    boolean exists() {
        return Files.exists(data());
    }

    String password() throws IOException {
        return Files.readString(passwordFile()).strip();
    }

    void create(Installation installation, Account account, String password) throws IOException, InterruptedException {
        Path parent = PrivateFiles.createDirectories(requireNonNull(root.getParent()));
        String draftPrefix = root.getFileName() + ".draft-";
        deleteDrafts(parent, draftPrefix);
        // Each try has a name of its own, since the initdb of a killed server may still be writing.
        DataDirectory draft = new DataDirectory(Files.createTempDirectory(parent, draftPrefix));
        PrivateFiles.write(draft.passwordFile(), password);
        account.takeOver(draft.root());
        String data = draft.data().toString();
        run(
                account.command(
                        installation.program("initdb"),
                        List.of(
                                "--pgdata=" + data,
                                "--username=" + USER,
                                "--pwfile=" + draft.passwordFile(),
                                "--auth=scram-sha-256",
                                "--encoding=UTF8",
                                "--locale=C")),
                "");
        run(
                account.command(
                        installation.program("postgres"),
                        List.of("--single", "-D", data, "-c", "exit_on_error=on", "postgres")),
                "CREATE DATABASE " + DATABASE + "\n");
        PrivateFiles.rename(draft.root(), root);
    }

    private Path passwordFile() {
        return root.resolve("password");
    }

    private static void deleteDrafts(Path parent, String prefix) throws IOException {
        try (var drafts = Files.newDirectoryStream(
                parent, file -> file.getFileName().toString().startsWith(prefix))) {
            for (Path draft : drafts) {
                try {
                    PrivateFiles.deleteTree(draft);
                } catch (IOException e) {
                    LOG.log(Level.INFO, "Could not delete the unfinished database {0}: {1}", draft, e);
                }
            }
        }
    }

    private void run(ProcessBuilder command, String input) throws IOException, InterruptedException {
        Process process = command.start();
        try (OutputStream in = process.getOutputStream()) {
            in.write(input.getBytes(UTF_8));
        }
        List<String> output = new String(process.getInputStream().readAllBytes(), UTF_8)
                .lines()
                .toList();
        if (process.waitFor() != 0) {
            List<String> end = output.subList(Math.max(0, output.size() - 5), output.size());
            throw new StartException(
                    "PostgreSQL could not create a database in " + root + ":\n" + String.join("\n", end));
        }
    }
}
