package dev.slipway.standalone.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.slipway.standalone.machine.StartException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** Copies a running database out and in, with the {@code pg_dump} and {@code pg_restore} of its own version. */
public final class Dumps {
    private final Installation installation;
    private final Map<String, String> login;

    /** {@code login} is as {@link PostgresServer#serviceSettings} gives it. */
    public Dumps(Path directory, Map<String, String> environment, Map<String, String> login) throws IOException {
        this.installation = Installation.choose(environment, new DataDirectory(directory).data());
        this.login = login;
    }

    /** One snapshot, which holds no writer up. It is not compressed. */
    public void dump(OutputStream to) throws IOException, InterruptedException {
        Process process = command("pg_dump", "--format=custom", "--compress=0").start();
        Future<String> errors = errorsOf(process);
        try {
            process.getInputStream().transferTo(to);
            check(process, errors);
        } finally {
            process.destroy();
        }
    }

    /** Into an empty database, in one transaction. */
    public void restore(InputStream from) throws IOException, InterruptedException {
        Process process = command("pg_restore", "--single-transaction", "--no-owner", "--no-privileges")
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        Future<String> errors = errorsOf(process);
        try {
            feed(from, process.getOutputStream());
            check(process, errors);
        } finally {
            process.destroy();
        }
    }

    /** Reads to the end even if the program has stopped listening, so that damage to the source is what gets reported. */
    private static void feed(InputStream from, OutputStream program) throws IOException {
        byte[] buffer = new byte[1 << 16];
        boolean listening = true;
        for (int count = from.read(buffer); count >= 0; count = from.read(buffer)) {
            try {
                if (listening) {
                    program.write(buffer, 0, count);
                    program.flush();
                }
            } catch (IOException ended) {
                listening = false;
            }
        }
        if (listening) {
            program.close();
        }
    }

    private ProcessBuilder command(String name, String... options) throws IOException {
        // A directory on PATH may have links to the server's programs alone.
        Path program = installation.program("postgres").toRealPath().resolveSibling(name);
        if (!Files.isExecutable(program)) {
            throw new StartException(
                    program + " is missing. Install the client programs of PostgreSQL " + installation.major() + ".");
        }
        List<String> words = new ArrayList<>(List.of(
                program.toString(), "--no-password", "--dbname=" + setting("url"), "--username=" + setting("user")));
        words.addAll(List.of(options));
        ProcessBuilder command = new ProcessBuilder(words);
        command.environment().keySet().removeIf(variable -> variable.startsWith("PG"));
        command.environment().put("PGPASSWORD", setting("password"));
        return command;
    }

    private String setting(String name) {
        return requireNonNull(login.get("slipway.database." + name));
    }

    private static Future<String> errorsOf(Process process) {
        FutureTask<String> errors =
                new FutureTask<>(() -> new String(process.getErrorStream().readAllBytes(), UTF_8));
        Thread.startVirtualThread(errors);
        return errors;
    }

    private static void check(Process process, Future<String> errors) throws IOException, InterruptedException {
        try {
            if (process.waitFor() != 0) {
                throw new StartException(errors.get().strip());
            }
        } catch (ExecutionException e) {
            throw new IOException(e);
        }
    }
}
