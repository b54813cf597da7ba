package dev.slipway.cli.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Finds and ends processes that are not this one's children. */
final class Processes {
    private static final Path PROC = Path.of("/proc");
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private Processes() {}

    /** The process of a pid file, if its command line names the directory. A reused pid does not. */
    static Optional<ProcessHandle> recorded(Path pidFile, Path directory) throws IOException {
        String pid = Files.exists(pidFile) ? Files.readString(pidFile).strip() : "";
        if (!pid.matches("\\d{1,10}")) {
            return Optional.empty();
        }
        return ProcessHandle.of(Long.parseLong(pid))
                .filter(process -> commandLine(process).contains(directory + "/"));
    }

    static void end(List<ProcessHandle> processes) throws InterruptedException {
        processes.forEach(ProcessHandle::destroy);
        if (!awaitEnd(processes, PATIENCE)) {
            processes.forEach(ProcessHandle::destroyForcibly);
            awaitEnd(processes, PATIENCE);
        }
    }

    static boolean awaitEnd(List<ProcessHandle> processes, Duration limit) throws InterruptedException {
        long deadline = System.nanoTime() + limit.toNanos();
        while (processes.stream().anyMatch(Processes::runs)) {
            if (System.nanoTime() - deadline > 0) {
                return false;
            }
            Thread.sleep(10);
        }
        return true;
    }

    /**
     * In a container nothing may reap an orphan. It then counts as alive for good, but has no command line. That goes
     * with its first thread, while its ports and locks go with its last.
     */
    private static boolean runs(ProcessHandle process) {
        return process.isAlive() && (!commandLine(process).isEmpty() || hasOtherThreads(process));
    }

    private static boolean hasOtherThreads(ProcessHandle process) {
        String[] threads = PROC.resolve(process.pid() + "/task").toFile().list();
        return threads != null && threads.length > 1;
    }

    static String commandLine(ProcessHandle process) {
        if (!Files.isDirectory(PROC)) {
            return process.info().commandLine().orElse("");
        }
        // The JDK drops the first word, which is all that sshd leaves of its command line.
        try {
            return new String(Files.readAllBytes(PROC.resolve(process.pid() + "/cmdline")), UTF_8);
        } catch (IOException gone) {
            return "";
        }
    }
}
