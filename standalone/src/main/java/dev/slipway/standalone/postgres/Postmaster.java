package dev.slipway.standalone.postgres;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The main PostgreSQL process of a data directory, as its {@code postmaster.pid} tells, whoever started it. */
record Postmaster(Path data) {
    private static final int STATUS_LINE = 7;
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    boolean isReady(long pid) throws IOException {
        List<String> lines = pidFileLines();
        return lines.size() > STATUS_LINE
                && lines.getFirst().equals(Long.toString(pid))
                && lines.get(STATUS_LINE).strip().equals("ready");
    }

    /** Ends the process if it is still this directory's, and clears the way for the next. Says whether one ran. */
    boolean end() throws IOException, InterruptedException {
        Optional<ProcessHandle> running = pidFileLines().stream()
                .limit(1)
                .filter(line -> line.matches("\\d{1,10}"))
                .flatMap(line -> ProcessHandle.of(Long.parseLong(line)).stream())
                .filter(this::servesData)
                .findFirst();
        if (running.isPresent()) {
            // INT is PostgreSQL's fast shutdown. Java can send only TERM, which waits for every client to leave.
            new ProcessBuilder(
                            "/bin/sh",
                            "-c",
                            "kill -INT \"$1\"",
                            "sh",
                            Long.toString(running.get().pid()))
                    .start()
                    .waitFor();
            if (!awaitEnd(running.get())) {
                running.get().destroyForcibly();
                awaitEnd(running.get());
            }
        }
        // PostgreSQL will not start if the pid has gone to another process. Its shared memory still keeps two servers
        // off one directory.
        Files.deleteIfExists(pidFile());
        return running.isPresent();
    }

    private boolean awaitEnd(ProcessHandle process) throws InterruptedException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        // Not isAlive, which holds for an orphan that has ended and that nobody reaps.
        while (servesData(process)) {
            if (System.nanoTime() - deadline > 0) {
                return false;
            }
            Thread.sleep(10);
        }
        return true;
    }

    private boolean servesData(ProcessHandle process) {
        Path proc = Path.of("/proc", Long.toString(process.pid()));
        try {
            if (Files.exists(proc)) {
                return Files.readString(proc.resolve("comm"), ISO_8859_1)
                                .strip()
                                .equals("postgres")
                        && (Files.readString(proc.resolve("cmdline")).contains("\0-D\0" + data + "\0")
                                || Files.isSameFile(proc.resolve("cwd"), data));
            }
        } catch (IOException goneOrNotOurs) {
            return false;
        }
        return process.info().commandLine().orElse("").contains("postgres -D " + data + " ");
    }

    private List<String> pidFileLines() throws IOException {
        try {
            return Files.readAllLines(pidFile(), ISO_8859_1);
        } catch (NoSuchFileException e) {
            return List.of();
        }
    }

    private Path pidFile() {
        return data.resolve("postmaster.pid");
    }
}
