package dev.slipway.executor.openstack.access;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slipway.contracts.Json;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.workplace.Surroundings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.representer.Representer;
import org.yaml.snakeyaml.resolver.Resolver;

/** {@code clouds.yaml}, and the {@code secure.yaml} and {@code clouds-public.yaml} that add to it. */
final class CloudsFiles {
    private final Surroundings surroundings;

    CloudsFiles(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    /** One cloud's settings: its profile's, then its own, its secrets, and last those for the region. */
    JsonNode entry(String cloud, String region) throws FailureException {
        Path file = locate("clouds", "OS_CLIENT_CONFIG_FILE")
                .orElseThrow(() -> new FailureException(
                        Settings.CODE,
                        "The cloud \"" + cloud + "\" needs a clouds.yaml, and there is none in "
                                + directories().stream().map(Path::toString).collect(Collectors.joining(", ")) + "."));
        JsonNode clouds = read(file).path("clouds");
        JsonNode own = clouds.path(cloud);
        if (!own.isObject()) {
            String names = clouds.properties().stream().map(Map.Entry::getKey).collect(Collectors.joining(", "));
            throw new FailureException(
                    Settings.CODE,
                    file + " has no cloud \"" + cloud + "\"." + (names.isEmpty() ? "" : " It has " + names + "."));
        }
        ObjectNode entry = Json.MAPPER.createObjectNode();
        String profile = own.path("profile").asText(own.path("cloud").asText(""));
        if (!profile.isEmpty()) {
            JsonNode shared = readIfPresent(locate("clouds-public", "OS_CLIENT_VENDOR_FILE"))
                    .path("public-clouds")
                    .path(profile);
            if (!shared.isObject()) {
                throw new FailureException(
                        Settings.CODE,
                        "The cloud \"" + cloud + "\" has the profile \"" + profile
                                + "\", which is not in clouds-public.yaml.");
            }
            merge(entry, shared);
        }
        merge(entry, own);
        merge(
                entry,
                readIfPresent(locate("secure", "OS_CLIENT_SECURE_FILE"))
                        .path("clouds")
                        .path(cloud));
        String chosen = region.isEmpty() ? entry.path("region_name").asText("") : region;
        for (JsonNode listed : entry.path("regions")) {
            if (listed.path("name").asText().equals(chosen)) {
                merge(entry, listed.path("values"));
            }
        }
        return entry;
    }

    private Optional<Path> locate(String name, String variable) throws FailureException {
        Optional<Path> named = surroundings.variable(variable).map(surroundings::path);
        if (named.isPresent() && !Files.isRegularFile(named.get())) {
            throw new FailureException(Settings.CODE, variable + " names " + named.get() + ", which is not a file.");
        }
        return named.or(() -> directories().stream()
                .flatMap(directory -> Stream.of(directory.resolve(name + ".yaml"), directory.resolve(name + ".yml")))
                .filter(Files::isRegularFile)
                .findFirst());
    }

    private List<Path> directories() {
        Path user = surroundings
                .variable("XDG_CONFIG_HOME")
                .map(surroundings::path)
                .orElse(surroundings.home().resolve(".config"));
        return List.of(surroundings.directory(), user.resolve("openstack"), Path.of("/etc/openstack"));
    }

    private static JsonNode readIfPresent(Optional<Path> file) throws FailureException {
        return file.isPresent() ? read(file.get()) : MissingNode.getInstance();
    }

    /** The parser's own messages quote the file, which holds passwords. */
    private static JsonNode read(Path file) throws FailureException {
        LoaderOptions loading = new LoaderOptions();
        DumperOptions dumping = new DumperOptions();
        Yaml yaml =
                new Yaml(new SafeConstructor(loading), new Representer(dumping), dumping, loading, new TextResolver());
        try (InputStream input = Files.newInputStream(file)) {
            Object document = yaml.load(input);
            return document == null ? MissingNode.getInstance() : Json.MAPPER.valueToTree(document);
        } catch (MarkedYAMLException e) {
            throw new FailureException(
                    Settings.CODE,
                    file + " is not valid YAML, at line " + (e.getProblemMark().getLine() + 1) + ".");
        } catch (IOException | YAMLException | IllegalArgumentException e) {
            throw new FailureException(Settings.CODE, file + " cannot be read as YAML.");
        }
    }

    private static void merge(ObjectNode into, JsonNode from) {
        for (Map.Entry<String, JsonNode> property : from.properties()) {
            if (into.get(property.getKey()) instanceof ObjectNode inner
                    && property.getValue().isObject()) {
                merge(inner, property.getValue());
            } else if (!property.getValue().isNull()) {
                into.set(property.getKey(), property.getValue().deepCopy());
            }
        }
    }

    /** Reads every scalar as it is written, so that a password such as 0123 is not a number. */
    private static final class TextResolver extends Resolver {
        @Override
        protected void addImplicitResolvers() {
            addImplicitResolver(Tag.MERGE, MERGE, "<");
            addImplicitResolver(Tag.NULL, NULL, "~nN\0");
            addImplicitResolver(Tag.NULL, EMPTY, null);
        }
    }
}
