package dev.slipway.configuration.tasks.file;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.contracts.tasks.Driver;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the {@code driver} blocks. */
final class DriverBlock {
    private static final String KEY = "driver";
    private static final List<String> DRIVERS = List.of("terraform", "slipway");

    /** Those that keep a workspace for each task. */
    private static final List<String> BACKENDS =
            List.of("azurerm", "consul", "cos", "gcs", "kubernetes", "local", "manta", "pg", "s3");

    private static final Pattern VERSION =
            Pattern.compile("v?((\\d{1,9})\\.(\\d{1,9})\\.\\d{1,9}(?:[-+][0-9A-Za-z.+-]+)?)");

    private DriverBlock() {}

    static Driver read(Section root, ConsulBlock consul, Surroundings surroundings) {
        List<Section.Labelled> blocks = new ArrayList<>();
        for (Section.Labelled block : root.labelledOrDefault(KEY, "terraform")) {
            if (DRIVERS.contains(block.label())) {
                blocks.add(block);
            } else if (block.label().equals("terraform-cloud")) {
                root.problems().add(Enterprise.cloudDriver(block.range()));
            } else {
                root.problems().add(Labels.unknown(KEY, block, DRIVERS));
            }
        }
        List<Section.Labelled> chosen = Labels.lastKind(KEY, blocks, root.problems());
        Section block =
                chosen.isEmpty() ? new Section(KEY, List.of(), root.range(), root.problems()) : root.open(KEY, chosen);
        Map<String, JsonNode> required = overlay(Map.of(), block.members("required_providers"), root.problems());
        boolean own = !chosen.isEmpty() && chosen.getLast().label().equals("slipway");
        return new Driver(own ? null : terraform(block, consul, surroundings), required);
    }

    private static Driver.Terraform terraform(Section block, ConsulBlock consul, Surroundings surroundings) {
        Problems problems = block.problems();
        List<Section.Labelled> backends = block.labelledOrDefault("backend", "consul");
        backends.stream()
                .filter(backend -> !BACKENDS.contains(backend.label()))
                .forEach(backend -> problems.add(Labels.unknown("backend", backend, BACKENDS)));
        backends = Labels.lastKind("backend", backends, problems);
        String backend = backends.isEmpty() ? "consul" : backends.getLast().label();
        boolean inConsul = backend.equals("consul");
        return new Driver.Terraform(
                surroundings.absolute(block.text("path").orElse("")),
                block.filled("version").map(version -> version(version, block)).orElse(null),
                block.flag("log").orElse(false),
                block.flag("persist_log").orElse(false),
                backend,
                overlay(
                        inConsul ? consul.backend() : Map.of(),
                        backends.isEmpty()
                                ? List.of()
                                : block.open("backend", backends).rest(),
                        problems),
                inConsul ? consul.environment() : Map.of());
    }

    private static Map<String, JsonNode> overlay(
            Map<String, JsonNode> defaults, List<Node.Entry> entries, Problems problems) {
        Map<String, JsonNode> values = new TreeMap<>(defaults);
        for (Node.Entry entry : entries) {
            ProviderBlock.checkName(entry.key(), "an argument", entry.range(), problems);
            if (!(entry.value() instanceof Node.Null)) {
                values.put(entry.key(), FreeValues.plain(problems).value(entry.value()));
            }
        }
        return values;
    }

    private static String version(String text, Section block) {
        Matcher version = VERSION.matcher(text);
        if (!version.matches()) {
            block.error("version", "Invalid version", "Give one exact version in three parts, as in \"1.9.8\".");
            return text;
        }
        if (Integer.parseInt(version.group(2)) == 0 && Integer.parseInt(version.group(3)) < 13) {
            block.error("version", "Unsupported version", "Tasks need Terraform 0.13.0 or later.");
        }
        return version.group(1);
    }
}
