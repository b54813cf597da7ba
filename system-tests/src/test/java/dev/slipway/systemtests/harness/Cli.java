package dev.slipway.systemtests.harness;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The packaged CLI, as it runs from one directory with one environment. */
public record Cli(Map<String, String> environment, Path directory) {
    /** Runs its arguments on a terminal of 40 rows and 120 columns, with their exit status. */
    private static final String TERMINAL = """
            import os, pty, sys
            command = ["sh", "-c", 'stty rows 40 cols 120 && exec "$@"', "sh"] + sys.argv[1:]
            sys.exit(os.waitstatus_to_exitcode(pty.spawn(command)))
            """;

    public Outcome run(String... arguments) throws IOException {
        return Program.run(command(List.of(), arguments), environment, directory);
    }

    public Program start(String... arguments) throws IOException {
        return new Program(command(List.of(), arguments), environment, directory);
    }

    public Program startOnTerminal(String... arguments) throws IOException {
        return new Program(
                command(List.of("python3", "-c", TERMINAL), arguments),
                with("TERM", "xterm").environment(),
                directory);
    }

    public Cli with(String variable, String value) {
        return with(Map.of(variable, value));
    }

    public Cli with(Map<String, String> variables) {
        Map<String, String> changed = new HashMap<>(environment);
        changed.putAll(variables);
        return new Cli(changed, directory);
    }

    public Cli in(Path other) {
        return new Cli(environment, other);
    }

    private static List<String> command(List<String> launcher, String... arguments) throws IOException {
        return Stream.of(launcher, Build.cli(List.of(arguments)), List.of(arguments))
                .flatMap(List::stream)
                .toList();
    }
}
