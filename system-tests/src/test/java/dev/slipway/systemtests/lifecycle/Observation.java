package dev.slipway.systemtests.lifecycle;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.hcl.value.ValueJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one tool did in one step, in terms that do not depend on the tool.
 *
 * @param facts by subject, such as {@code action of terraform_data.a}
 * @param error empty if the step succeeded
 */
record Observation(Map<String, String> facts, String error) {
    /** A provider makes up the ids of these forms, and a tool the keys of deposed objects. */
    private static final Pattern RANDOM = Pattern.compile(
            "\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}|\\b\\d{12,19}\\b|(?<=deposed object )\\w+");

    static final class Builder {
        private final Map<String, List<String>> facts = new TreeMap<>();

        /** A subject may come several times, as one instance may have several deposed objects. */
        void add(String subject, String fact) {
            facts.computeIfAbsent(steady(subject), key -> new ArrayList<>()).add(steady(fact));
        }

        /** Takes the names of the actions as {@code tofu show -json} has them, in order. */
        void change(
                String address,
                boolean deposed,
                List<String> actions,
                @Nullable String movedFrom,
                @Nullable String importId) {
            add(
                    "actions on " + address + (deposed ? " (deposed)" : ""),
                    actions
                            + (movedFrom == null ? "" : " moved from " + movedFrom)
                            + (importId == null ? "" : " imported from " + importId));
        }

        /** Takes a state file of version 4. */
        void state(JsonNode state) {
            for (JsonNode resource : state.path("resources")) {
                if (resource.get("mode").asText().equals("managed")) {
                    resource.get("instances").forEach(instance -> stored(resource, instance));
                }
            }
            state.path("outputs").properties().stream()
                    .filter(output -> !output.getValue().get("value").isNull())
                    .forEach(output -> add(
                            "stored output " + output.getKey(),
                            sorted(output.getValue().get("value"))));
        }

        /** Takes what the scenario's resources and commands have written. */
        void files(Path directory) throws IOException {
            Path out = directory.resolve("out");
            if (!Files.isDirectory(out)) {
                return;
            }
            try (Stream<Path> files = Files.list(out)) {
                for (Path file : files.toList()) {
                    Stream<String> lines = Files.readString(file).lines();
                    boolean unordered = file.toString().endsWith(".unordered");
                    add(
                            "file " + directory.relativize(file),
                            (unordered ? lines.sorted() : lines).toList().toString());
                }
            }
        }

        Observation build(String error) {
            Map<String, String> joined = new TreeMap<>();
            facts.forEach(
                    (subject, all) -> joined.put(subject, all.stream().sorted().collect(Collectors.joining("\n"))));
            return new Observation(joined, error.replaceAll("\\s+", " ").strip());
        }

        private void stored(JsonNode resource, JsonNode instance) {
            String address = (resource.has("module") ? resource.get("module").asText() + "." : "")
                    + resource.get("type").asText() + "." + resource.get("name").asText()
                    + (instance.has("index_key") ? "[" + instance.get("index_key") + "]" : "");
            add(
                    "stored " + address + (instance.has("deposed") ? " (deposed)" : ""),
                    instance.path("status").asText("whole") + " " + sorted(instance.get("attributes")));
        }

        private static String sorted(JsonNode value) {
            return ValueJson.encode(ValueJson.decode(value.toString()));
        }

        private static String steady(String text) {
            return RANDOM.matcher(text).replaceAll("RANDOM");
        }
    }

    /** A paragraph for each subject on which the two disagree, or agree although they are {@code meant} not to. */
    static List<String> surprises(Observation tofu, Observation slipway, List<String> meant) {
        Set<String> subjects = new TreeSet<>(tofu.facts.keySet());
        subjects.addAll(slipway.facts.keySet());
        subjects.addAll(meant);
        return subjects.stream()
                .filter(subject ->
                        Objects.equals(tofu.facts.get(subject), slipway.facts.get(subject)) == meant.contains(subject))
                .map(subject -> subject + "\n  OpenTofu: " + tofu.facts.getOrDefault(subject, "nothing")
                        + "\n  Slipway:  " + slipway.facts.getOrDefault(subject, "nothing"))
                .toList();
    }
}
