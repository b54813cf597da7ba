package dev.slipway.cli.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds and runs the machine's programs. */
public final class Programs {
    private static final String SYSTEM_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";

    private Programs() {}

    static Optional<Path> find(String name, Map<String, String> environment) {
        return findIn(environment.getOrDefault("PATH", "") + ":" + SYSTEM_PATH, name);
    }

    /** Looks in these directories alone. */
    public static Optional<Path> findIn(String searchPath, String name) {
        return Arrays.stream(searchPath.split(File.pathSeparator))
                .map(directory -> Path.of(directory, name))
                .filter(program -> program.isAbsolute() && Files.isExecutable(program))
                .findFirst();
    }

    /** Starts the command in a session of its own, where neither Ctrl-C nor the end of the terminal reaches it. */
    public static Process startDetached(ProcessBuilder command) throws IOException {
        // macOS has no setsid program.
        List<String> launcher = find("setsid", command.environment())
                .map(setsid -> List.of(setsid.toString()))
                .orElse(List.of("perl", "-MPOSIX", "-e", "setsid(); exec { $ARGV[0] } @ARGV or die $!"));
        command.command().addAll(0, launcher);
        return command.start();
    }

    /** Runs the command to its end, and throws with what it printed if it fails. */
    static void run(ProcessBuilder command, String failure) throws IOException, InterruptedException {
        Process process = command.redirectInput(new File("/dev/null"))
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new LocalServerException(failure + ": " + output.strip());
        }
    }
}
