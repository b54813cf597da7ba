package dev.slipway.standalone.machine;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The absolute directories of {@code PATH}. */
public record SearchPath(List<Path> directories) {
    public static SearchPath of(Map<String, String> environment) {
        return new SearchPath(
                Arrays.stream(environment.getOrDefault("PATH", "/usr/bin:/bin").split(File.pathSeparator))
                        .map(Path::of)
                        .filter(Path::isAbsolute)
                        .toList());
    }

    public Optional<Path> find(String program) {
        return directories.stream()
                .map(directory -> directory.resolve(program))
                .filter(Files::isExecutable)
                .findFirst();
    }
}
