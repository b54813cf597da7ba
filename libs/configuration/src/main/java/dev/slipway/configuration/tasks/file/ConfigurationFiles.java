package dev.slipway.configuration.tasks.file;

import dev.slipway.configuration.Limits;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.json.Json;
import dev.slipway.hcl.json.JsonReader;
import dev.slipway.hcl.syntax.Allowance;
import dev.slipway.hcl.value.BoolValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds and parses the files of a configuration, in the order in which they are merged. */
final class ConfigurationFiles {
    private final Surroundings surroundings;
    private final Problems problems;
    private final List<Node.Body> bodies = new ArrayList<>();

    private ConfigurationFiles(Surroundings surroundings, Problems problems) {
        this.surroundings = surroundings;
        this.problems = problems;
    }

    /** Throws a {@link DiagnosticException} if no file could be read. */
    static Section read(List<Path> paths, Surroundings surroundings, Problems problems) {
        ConfigurationFiles files = new ConfigurationFiles(surroundings, problems);
        paths.forEach(path -> problems.run(() -> files.add(path)));
        if (files.bodies.isEmpty()) {
            if (!problems.hasErrors()) {
                problems.error(
                        "No configuration files found",
                        "There is no .hcl or .json file with content at "
                                + paths.stream().map(Path::toString).collect(Collectors.joining(", ")) + ".",
                        null);
            }
            problems.throwIfErrors();
        }
        return new Section(
                "the configuration", files.bodies, files.bodies.getFirst().range(), problems);
    }

    private void add(Path path) {
        Path absolute = surroundings.directory().resolve(path);
        if (Files.isDirectory(absolute)) {
            addDirectory(path, absolute);
        } else if (Files.exists(absolute) && !isConfiguration(path.toString())) {
            skip(path);
        } else {
            addFile(path);
        }
    }

    private void addDirectory(Path path, Path absolute) {
        try (Stream<Path> children = Files.list(absolute)) {
            for (Path child :
                    children.filter(child -> !Files.isDirectory(child)).sorted().toList()) {
                Path file = path.resolve(child.getFileName());
                if (isConfiguration(file.toString())) {
                    problems.run(() -> addFile(file));
                } else if (isConfiguration(file.toString().toLowerCase(Locale.ROOT))) {
                    skip(file);
                }
            }
        } catch (IOException e) {
            throw Surroundings.unreadable(path.toString(), e, null);
        }
    }

    private void addFile(Path path) {
        String name = path.toString();
        String text = surroundings.text(name, null);
        if (text.isEmpty()) {
            return;
        }
        // HCL 1 takes JSON for itself, whatever the file's name.
        Node content = name.endsWith(".json") || text.stripLeading().startsWith("{")
                ? node(JsonReader.read(name, text, new Allowance(Limits.DEFAULT.nestingDepth())))
                : Hcl1Parser.parse(name, text, problems);
        if (!(content instanceof Node.Body body)) {
            throw DiagnosticException.error("Invalid configuration", "The file must hold one object.", content.range());
        }
        warnOfRepeats(body);
        bodies.add(body);
    }

    private void skip(Path path) {
        problems.add(Diagnostic.warning(
                "File skipped", path + " is not read. A name must end in .hcl or .json, in lower case."));
    }

    private static boolean isConfiguration(String name) {
        return name.endsWith(".hcl") || name.endsWith(".json");
    }

    private static Node node(Json json) {
        return switch (json) {
            case Json.Members object ->
                new Node.Body(
                        object.members().stream()
                                .map(member -> new Node.Entry(
                                        member.name().text(),
                                        node(member.value()),
                                        member.name().range()))
                                .toList(),
                        object.range());
            case Json.Elements array ->
                new Node.Items(
                        array.elements().stream().map(ConfigurationFiles::node).toList(), array.range());
            case Json.Text text -> new Node.Text(text.text(), text.range());
            case Json.Scalar scalar -> {
                if (scalar.value() instanceof BoolValue bool) {
                    yield new Node.Bool(bool.value(), scalar.range());
                }
                yield scalar.value().isNull()
                        ? new Node.Null(scalar.range())
                        : new Node.Numeral(scalar.value().asNumber(), scalar.range());
            }
        };
    }

    private void warnOfRepeats(Node node) {
        if (node instanceof Node.Items list) {
            list.items().forEach(this::warnOfRepeats);
        } else if (node instanceof Node.Body body) {
            Map<String, Node.Entry> seen = new HashMap<>();
            for (Node.Entry entry : body.entries()) {
                Node.Entry earlier = seen.put(entry.key(), entry);
                if (entry.value() instanceof Node.Body || entry.value() instanceof Node.Items) {
                    warnOfRepeats(entry.value());
                } else if (earlier != null) {
                    problems.add(Diagnostic.warning(
                            "Repeated option",
                            "\"" + entry.key() + "\" is also set on line "
                                    + earlier.range().line() + ".",
                            entry.range()));
                }
            }
        }
    }
}
