package dev.slipway.configuration;

import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.files.MemoryTree;
import dev.slipway.configuration.files.Workspace;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueJson;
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
 * One case of a file under {@code cases/}. It starts at {@code === name}, and each of its sections at {@code --- name}.
 * A section is a file of the bundle, unless its name is one of these:
 *
 * <ul>
 *   <li>{@code options}, {@code environment}: one a line, as on a command line
 *   <li>{@code links}: broken links, as {@code path=target}
 *   <li>{@code problems}: every diagnostic in order, as {@code severity file:line: part of the message}
 *   <li>{@code outputs}: a JSON object; {@code sensitive}: the names of those that are
 *   <li>{@code instances}, {@code provisioners}: what an apply creates and runs, in order
 *   <li>{@code teardown}, {@code triggers}: the destroy-time provisioners that it stores, and what would replace each instance
 *   <li>{@code imports}, {@code providers}: {@code address=id} and {@code address=provider}
 *   <li>{@code moves}, {@code removals}, {@code stored}: for an instance in a state, as {@code address=answer}, where it
 *       goes, whether it is deleted or forgotten, and its destroy-time provisioners
 *   <li>{@code masked}, {@code hidden}: texts that must be among the secrets, and absent from the diagnostics
 *   <li>{@code differs}: why OpenTofu cannot be expected to agree
 * </ul>
 */
record Case(String name, Map<String, String> sections) {
    private static final Set<String> NOT_FILES = Set.of(
            "options",
            "environment",
            "links",
            "problems",
            "outputs",
            "sensitive",
            "instances",
            "provisioners",
            "masked",
            "hidden",
            "teardown",
            "stored",
            "triggers",
            "imports",
            "providers",
            "moves",
            "removals",
            "differs");

    static List<Case> all() throws IOException, URISyntaxException {
        List<Case> cases = new ArrayList<>();
        try (Stream<Path> files = Files.list(
                Path.of(requireNonNull(Case.class.getResource("/cases")).toURI()))) {
            for (Path file : files.sorted().toList()) {
                Stream.of(Files.readString(file).split("(?m)^=== ", -1))
                        .skip(1)
                        .map(Case::parse)
                        .forEach(cases::add);
            }
        }
        return cases;
    }

    /** What comes before the first section is {@code main.tf}. */
    private static Case parse(String text) {
        String[] parts = text.split("(?m)^--- ", -1);
        Map<String, String> sections = new LinkedHashMap<>();
        for (int index = 0; index < parts.length; index++) {
            String[] part = parts[index].split("\n", 2);
            if (index > 0 || !part[1].isBlank()) {
                sections.put(index == 0 ? "main.tf" : part[0], part[1].stripTrailing() + "\n");
            }
        }
        return new Case(text.substring(0, text.indexOf('\n')), sections);
    }

    Map<String, String> files() {
        Map<String, String> files = new TreeMap<>(sections);
        files.keySet().removeAll(NOT_FILES);
        return files;
    }

    boolean has(String section) {
        return sections.containsKey(section);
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

    boolean fails() {
        return lines("problems").stream().anyMatch(line -> line.startsWith("error"));
    }

    Value outputs() {
        return ValueJson.decode(sections.getOrDefault("outputs", "{}"));
    }

    Workspace workspace() {
        return Walk.workspace(new MemoryTree(files(), pairs("links")));
    }

    @Override
    public String toString() {
        return name;
    }
}
