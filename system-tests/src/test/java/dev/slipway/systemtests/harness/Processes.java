package dev.slipway.systemtests.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Looks at and ends processes that need not be this one's children, through Linux's {@code /proc}. */
public final class Processes {
    private static final Pattern PROPORTIONAL_SIZE = Pattern.compile("(?m)^Pss: +(\\d+) kB");

    private Processes() {}

    /** {@code kill -9}, and a wait for it to take effect. */
    public static void kill(ProcessHandle process) {
        process.destroyForcibly();
        Patience.await("the end of process " + process.pid()).until(() -> !runs(process));
    }

    /** An orphan that nobody reaps counts as alive for good, but has no threads beyond its first and no command. */
    public static boolean runs(ProcessHandle process) {
        try (Stream<Path> threads = Files.list(file(process, "task"))) {
            return process.isAlive()
                    && (threads.count() > 1 || !commandLine(process).isEmpty());
        } catch (IOException | UncheckedIOException gone) {
            return false;
        }
    }

    /** The command lines that name a directory. */
    public static List<String> naming(Path directory) {
        return ProcessHandle.allProcesses()
                .map(Processes::commandLine)
                .filter(line -> line.contains(directory.toString()))
                .toList();
    }

    /** The memory of a process and its descendants, with each shared page counted once. */
    public static long memoryBytes(ProcessHandle root) {
        return Stream.concat(Stream.of(root), root.descendants())
                .map(process -> PROPORTIONAL_SIZE.matcher(read(process, "smaps_rollup")))
                .mapToLong(size -> size.find() ? Long.parseLong(size.group(1)) * 1024 : 0)
                .sum();
    }

    private static String commandLine(ProcessHandle process) {
        return read(process, "cmdline").replace('\0', ' ');
    }

    private static String read(ProcessHandle process, String name) {
        try {
            return new String(Files.readAllBytes(file(process, name)), UTF_8);
        } catch (IOException gone) {
            return "";
        }
    }

    private static Path file(ProcessHandle process, String name) {
        return Path.of("/proc", Long.toString(process.pid()), name);
    }
}
