package dev.slipway.configuration.tasks.file;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One case of a file under {@code tasks/files/}. It starts at {@code === name}, and each of its sections at {@code --- name}.
 * What comes before the first section is {@code sync.hcl}. A section is a file, unless its name is one of these:
 *
 * <ul>
 *   <li>{@code paths}: what is loaded, if not {@code sync.hcl}; {@code task-file}: the same, for {@code task create}
 *   <li>{@code environment}, {@code keys}, {@code secrets}: what can be looked up, as {@code name=value}
 *   <li>{@code problems}: every diagnostic in order, as {@code severity file:line: part of the message}
 *   <li>{@code expect}: parts of the result, as {@code /json/pointer = JSON}, where null also stands for absent
 *   <li>{@code hidden}: texts that must be absent from the diagnostics
 * </ul>
 *
 * {@code $DIR} is the case's directory. {@code $CERT} and {@code $KEY} are a certificate and its key, and {@code $OTHER_KEY} is not.
 */
record FileCase(String name, Map<String, String> sections) {
    private static final Set<String> NOT_FILES =
            Set.of("paths", "task-file", "environment", "keys", "secrets", "problems", "expect", "hidden");

    static List<FileCase> all() throws IOException, URISyntaxException {
        List<FileCase> cases = new ArrayList<>();
        try (Stream<Path> files =
                Files.list(Path.of(FileCase.class.getResource("/tasks/files").toURI()))) {
            for (Path file : files.sorted().toList()) {
                Stream.of(Files.readString(file).split("(?m)^=== ", -1))
                        .skip(1)
                        .map(FileCase::parse)
                        .forEach(cases::add);
            }
        }
        return cases;
    }

    private static FileCase parse(String text) {
        String[] parts = text.split("(?m)^--- ", -1);
        Map<String, String> sections = new LinkedHashMap<>();
        for (int index = 0; index < parts.length; index++) {
            String[] part = parts[index].split("\n", 2);
            if (index > 0 || !part[1].isBlank()) {
                sections.put(
                        index == 0 ? "sync.hcl" : part[0], part[1].isBlank() ? "" : part[1].stripTrailing() + "\n");
            }
        }
        return new FileCase(text.substring(0, text.indexOf('\n')), sections);
    }

    Map<String, String> files() {
        Map<String, String> files = new TreeMap<>(sections);
        files.keySet().removeAll(NOT_FILES);
        return files;
    }

    List<String> lines(String section) {
        return sections.getOrDefault(section, "")
                .lines()
                .filter(line -> !line.isBlank())
                .toList();
    }

    Map<String, String> pairs(String section) {
        return lines(section).stream()
                .map(line -> line.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    }

    @Override
    public String toString() {
        return name;
    }
}
