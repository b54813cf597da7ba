package dev.slipway.systemtests.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.contracts.Json;
import dev.slipway.systemtests.harness.Outcome;
import dev.slipway.systemtests.harness.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.yaml.snakeyaml.Yaml;

/** What {@code helm template} makes of the chart, as the release {@code prod} in the namespace {@code ops}. */
record Chart(List<JsonNode> objects) {
    static final String DIRECTORY = "deploy/helm/slipway";
    static final String EXAMPLE = "--values=deploy/helm/example-values.yaml";

    private static final Pattern REFERENCE = Pattern.compile("\\$\\$|\\$\\((\\w+)\\)");

    static Outcome template(String... flags) throws IOException {
        return Program.run(
                Stream.concat(Stream.of("helm", "template", "prod", DIRECTORY, "--namespace=ops"), Stream.of(flags))
                        .toArray(String[]::new));
    }

    static Chart render(String... flags) throws IOException {
        List<JsonNode> objects = new ArrayList<>();
        for (Object document : new Yaml().loadAll(template(flags).succeeded().out())) {
            if (document != null) {
                objects.add(Json.MAPPER.valueToTree(document));
            }
        }
        return new Chart(objects);
    }

    List<String> names(String kind) {
        return all(kind).stream()
                .map(object -> object.at("/metadata/name").asText())
                .toList();
    }

    JsonNode find(String kind, String name) {
        assertThat(names(kind)).contains(name);
        return all(kind).get(names(kind).indexOf(name));
    }

    JsonNode pod(String deployment) {
        return find("Deployment", deployment).at("/spec/template/spec");
    }

    /**
     * The variables that Kubernetes would give the container. Its Secret volumes are written under {@code root}.
     *
     * @param secrets the content of each Secret by its name and key
     */
    Map<String, String> environment(String deployment, Map<String, Map<String, String>> secrets, Path root)
            throws IOException {
        JsonNode container = pod(deployment).at("/containers/0");
        mount(pod(deployment), secrets, root);
        Map<String, String> variables = new LinkedHashMap<>();
        for (JsonNode variable : container.get("env")) {
            JsonNode source = variable.at("/valueFrom/secretKeyRef");
            String value = source.isMissingNode()
                    ? REFERENCE
                            .matcher(variable.get("value").textValue())
                            .replaceAll(match -> Matcher.quoteReplacement(
                                    match.group(1) == null
                                            ? "$"
                                            : variables.getOrDefault(match.group(1), match.group())))
                    : secrets.get(source.get("name").asText())
                            .get(source.get("key").asText());
            if (value != null) {
                variables.put(variable.get("name").asText(), value.startsWith("/etc/") ? root + value : value);
            } else {
                assertThat(source.get("optional").asBoolean())
                        .as("%s is optional", source)
                        .isTrue();
            }
        }
        return variables;
    }

    private static void mount(JsonNode pod, Map<String, Map<String, String>> secrets, Path root) throws IOException {
        for (JsonNode mount : pod.at("/containers/0/volumeMounts")) {
            JsonNode secret = pod.get("volumes")
                    .valueStream()
                    .filter(volume -> volume.get("name").equals(mount.get("name")))
                    .findFirst()
                    .orElseThrow()
                    .path("secret");
            for (JsonNode item : secret.path("items")) {
                Path directory = Files.createDirectories(
                        Path.of(root + mount.get("mountPath").asText()));
                Files.writeString(
                        directory.resolve(item.get("path").asText()),
                        secrets.get(secret.get("secretName").asText())
                                .get(item.get("key").asText()));
            }
        }
    }

    private List<JsonNode> all(String kind) {
        return objects.stream()
                .filter(object -> object.get("kind").asText().equals(kind))
                .toList();
    }
}
