package dev.slipway.systemtests.harness;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.contracts.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.Yaml;

/** {@code docker-compose.yml}, with values for its variables. It is read without Compose, which may not be installed. */
public record Compose(Map<String, String> variables) {
    public static final Path FILE = Build.ROOT.resolve("docker-compose.yml");

    private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+):([?-])([^}]*)}");

    /** With the secrets that {@code deploy/make-env.sh} makes. */
    public static Compose withNewSecrets() throws IOException {
        Path directory = Files.createTempDirectory("slipway-test-");
        Path file = directory.resolve("env");
        Program.run("deploy/make-env.sh", file.toString()).succeeded();
        Map<String, String> variables = new HashMap<>();
        Files.readAllLines(file).stream()
                .map(line -> line.split("=", 2))
                .forEach(pair -> variables.put(pair[0], pair[1]));
        Files.delete(file);
        Files.delete(directory);
        return new Compose(variables);
    }

    public Compose with(String variable, String value) {
        Map<String, String> changed = new HashMap<>(variables);
        changed.put(variable, value);
        return new Compose(changed);
    }

    public static JsonNode services() throws IOException {
        Object document = new Yaml().load(Files.readString(FILE));
        return Json.MAPPER.valueToTree(document).required("services");
    }

    public Map<String, String> environment(String service) throws IOException {
        Map<String, String> environment = new TreeMap<>();
        for (Map.Entry<String, JsonNode> entry :
                services().required(service).required("environment").properties()) {
            environment.put(
                    entry.getKey(),
                    VARIABLE.matcher(entry.getValue().asText())
                            .replaceAll(match -> Matcher.quoteReplacement(value(match))));
        }
        return environment;
    }

    private String value(MatchResult match) {
        if (match.group(2).equals("?") && !variables.containsKey(match.group(1))) {
            throw new IllegalStateException("The compose file needs " + match.group(1));
        }
        return variables.getOrDefault(match.group(1), match.group(3));
    }
}
