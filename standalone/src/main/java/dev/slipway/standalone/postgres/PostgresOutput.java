package dev.slipway.standalone.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;

/** Passes what PostgreSQL prints to this process's log, and keeps the last lines to explain a failure. */
final class PostgresOutput {
    private static final System.Logger LOG = System.getLogger("dev.slipway.standalone.postgres");
    private static final int KEPT_LINES = 4;

    private final Deque<String> last = new ArrayDeque<>();
    private final Thread reader;

    PostgresOutput(Process process) {
        reader = Thread.ofPlatform().name("postgres-output").daemon().unstarted(() -> read(process));
        reader.start();
    }

    String lastLines() throws InterruptedException {
        reader.join(Duration.ofSeconds(1));
        synchronized (last) {
            return String.join("\n", last);
        }
    }

    private void read(Process process) {
        try (BufferedReader lines = process.inputReader(UTF_8)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                boolean grave = line.startsWith("PANIC") || line.contains("was terminated by signal");
                LOG.log(grave ? Level.WARNING : Level.DEBUG, "PostgreSQL: {0}", line);
                synchronized (last) {
                    last.addLast(line);
                    if (last.size() > KEPT_LINES) {
                        last.removeFirst();
                    }
                }
            }
        } catch (IOException e) {
            LOG.log(Level.DEBUG, "The output of PostgreSQL ended", e);
        }
    }
}
