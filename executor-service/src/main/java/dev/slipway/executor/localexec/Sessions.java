package dev.slipway.executor.localexec;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Starts a program as the leader of a session and a process group, and ends all that it has started. */
public final class Sessions {
    static final Duration GRACE = Duration.ofSeconds(5);
    private static final Duration LOOK = Duration.ofMillis(50);

    /** macOS has no setsid program. Either launcher becomes the program, which so keeps its process id. */
    private static final List<String> LAUNCHER = Stream.of("/usr/bin/setsid", "/bin/setsid")
            .filter(path -> Files.isExecutable(Path.of(path)))
            .findFirst()
            .map(List::of)
            .orElse(List.of("perl", "-MPOSIX", "-e", "setsid(); exec { $ARGV[0] } @ARGV or die $!"));

    private Sessions() {}

    /** The builder's environment is empty, since the executor's own holds secrets. */
    public static ProcessBuilder builder(List<String> words) {
        List<String> all = new ArrayList<>(LAUNCHER);
        all.addAll(words);
        ProcessBuilder builder = new ProcessBuilder(all);
        builder.environment().clear();
        return builder;
    }

    /** Sends SIGTERM, and SIGKILL to what is left after a grace. Descendants in other groups get them too. */
    static void end(Process leader) throws InterruptedException {
        List<ProcessHandle> family = Stream.concat(Stream.of(leader.toHandle()), leader.descendants())
                .toList();
        try {
            // The launcher may not have made the group yet.
            if (!signalGroup("TERM", leader)) {
                leader.toHandle().destroy();
            }
            long end = System.nanoTime() + GRACE.toNanos();
            // A second SIGTERM makes some programs give up their clean exit, so the group has its turn first.
            while (System.nanoTime() - end < 0 && signalGroup("0", leader)) {
                Thread.sleep(LOOK);
            }
            family.forEach(ProcessHandle::destroy);
            while (family.stream().anyMatch(ProcessHandle::isAlive) && System.nanoTime() - end < 0) {
                Thread.sleep(LOOK);
            }
        } finally {
            List<ProcessHandle> latecomers = leader.descendants().toList();
            Stream.concat(family.stream(), latecomers.stream()).forEach(ProcessHandle::destroyForcibly);
            signalGroup("KILL", leader);
        }
    }

    /** Java cannot signal a group. Returns whether it had a member. */
    private static boolean signalGroup(String signal, Process leader) throws InterruptedException {
        try {
            Process kill = new ProcessBuilder(
                            "/bin/sh", "-c", "kill -s \"$1\" -- \"-$2\"", "sh", signal, Long.toString(leader.pid()))
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            return kill.waitFor(GRACE.toSeconds(), TimeUnit.SECONDS) && kill.exitValue() == 0;
        } catch (IOException e) {
            return false;
        }
    }
}
