package dev.slipway.executor.ssh.fleet;

import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/** Finds what was started through a test's hosts. A detached process has no parent to find it by, but inherits a mark. */
final class HostProcesses {
    static final String MARK = "TEST_FLEET_HOST";

    private HostProcesses() {}

    /** @param directory that of one host, or of a whole fleet */
    static List<ProcessHandle> of(Path directory) {
        String mark = MARK + "=" + directory + "/";
        return ProcessHandle.allProcesses()
                .filter(process -> environment(process).contains(mark))
                .toList();
    }

    static void end(Path directory) {
        Programs.waitUntil("the processes of " + directory + " have ended", () -> {
            List<ProcessHandle> left = of(directory);
            left.forEach(ProcessHandle::destroyForcibly);
            return left.isEmpty();
        });
    }

    private static String environment(ProcessHandle process) {
        try {
            return Programs.read(Path.of("/proc/" + process.pid() + "/environ"));
        } catch (UncheckedIOException goneOrNotOurs) {
            return "";
        }
    }
}
