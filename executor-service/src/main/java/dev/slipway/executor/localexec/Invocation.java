package dev.slipway.executor.localexec;

import dev.slipway.contracts.work.RunLocal;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.workplace.NativeText;
import dev.slipway.executor.workplace.Workplace;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Turns a {@code local-exec} block, or any other command, into a process that is ready to start. */
public final class Invocation {
    private static final List<String> SHELL = List.of("/bin/sh", "-c");

    private Invocation() {}

    /** The program and its arguments, as the configuration has them. */
    static List<String> words(RunLocal work) {
        List<String> words = new ArrayList<>(work.interpreter().isEmpty() ? SHELL : work.interpreter());
        words.add(work.command());
        return words;
    }

    static ProcessBuilder prepare(RunLocal work, Workplace place) throws FailureException {
        String named = Objects.requireNonNullElse(work.workingDirectory(), "");
        Path directory = place.resolve(named, "working_dir");
        if (!Files.isDirectory(directory)) {
            throw new FailureException("bad_working_dir", "working_dir, \"" + named + "\", is not a directory.");
        }
        List<String> words = words(work);
        for (String word : words) {
            NativeText.check(word, "The command or its interpreter");
        }
        words.set(0, program(words.getFirst(), directory, place).toString());
        return prepare(words, directory, place, work.environment());
    }

    /** The first word is the program's path. The variables are laid over the workplace's. */
    public static ProcessBuilder prepare(List<String> words, Path directory, Workplace place, Map<String, String> own)
            throws FailureException {
        ProcessBuilder builder =
                Sessions.builder(words).directory(directory.toFile()).redirectInput(new File("/dev/null"));
        builder.environment().putAll(environment(own, place, directory));
        return builder;
    }

    private static Map<String, String> environment(Map<String, String> own, Workplace place, Path directory)
            throws FailureException {
        Map<String, String> variables = new HashMap<>(place.environment());
        // The caller's is where the CLI was started, which may be elsewhere.
        variables.put("PWD", directory.normalize().toString());
        variables.putAll(own);
        for (Map.Entry<String, String> variable : variables.entrySet()) {
            String name = variable.getKey();
            NativeText.check(name, "The name of an environment variable");
            if (name.isEmpty() || name.contains("=")) {
                throw new FailureException(
                        "bad_environment", "The name of an environment variable is empty, or contains \"=\".");
            }
            NativeText.check(variable.getValue(), "The environment variable " + name);
        }
        return variables;
    }

    /** The directories of the workplace's {@code PATH}, without the relative ones. */
    public static List<Path> searchPath(Workplace place) throws FailureException {
        List<Path> directories = new ArrayList<>();
        for (String entry : place.environment().getOrDefault("PATH", "").split(":", -1)) {
            if (entry.startsWith("/")) {
                NativeText.check(entry, "PATH");
                directories.add(Path.of(entry));
            }
        }
        return directories;
    }

    /** As in Terraform, the block's own {@code environment} has no say in where its interpreter is found. */
    private static Path program(String name, Path directory, Workplace place) throws FailureException {
        List<Path> candidates = new ArrayList<>();
        if (name.contains("/")) {
            candidates.add(name.startsWith("/") ? place.resolve(name, "interpreter") : directory.resolve(name));
        } else {
            searchPath(place).forEach(entry -> candidates.add(entry.resolve(name)));
        }
        return candidates.stream()
                .filter(path -> Files.isRegularFile(path) && Files.isExecutable(path))
                .findFirst()
                .orElseThrow(() -> new FailureException(
                        "interpreter_missing",
                        "The interpreter \"" + name + "\" is not an executable file"
                                + (name.contains("/") ? "." : " in any directory of PATH.")));
    }
}
