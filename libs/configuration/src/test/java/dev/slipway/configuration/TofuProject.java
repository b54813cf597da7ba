package dev.slipway.configuration;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.InstanceKey;
import dev.slipway.configuration.files.Workspace;
import dev.slipway.configuration.schema.BuiltInSchemas;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A {@link Case} on the disk, and OpenTofu run in it. */
final class TofuProject {
    private static final String HOME_IN_BUNDLE = Workspace.OUTSIDE + "/home/ann/";

    private final Case example;
    private final Path directory;

    record Outcome(int status, String output, String errors) {}

    TofuProject(Case example, Path home) throws IOException {
        this.example = example;
        this.directory = Files.createDirectories(home.resolve("project"));
        for (Map.Entry<String, String> file : example.files().entrySet()) {
            Path path = directory
                    .resolve(file.getKey().replace(HOME_IN_BUNDLE, "../"))
                    .normalize();
            Files.createDirectories(path.getParent());
            Files.writeString(path, file.getValue());
        }
    }

    /** Writes a state that holds these instances of {@code terraform_data}. */
    void store(Collection<String> addresses) throws IOException {
        Map<InstanceAddress, List<InstanceAddress>> byResource = addresses.stream()
                .map(InstanceAddress::parse)
                .collect(Collectors.groupingBy(address -> address.withKey(InstanceKey.NONE)));
        List<Value> resources = byResource.entrySet().stream()
                .map(entry -> Value.object(Map.of(
                        "module", Value.of(entry.getKey().module().toString()),
                        "mode", Value.of("managed"),
                        "type", Value.of(entry.getKey().type()),
                        "name", Value.of(entry.getKey().name()),
                        "provider", Value.of("provider[\"" + BuiltInSchemas.TERRAFORM_PROVIDER + "\"]"),
                        "instances",
                                Value.tuple(entry.getValue().stream()
                                        .map(TofuProject::instance)
                                        .toList()))))
                .toList();
        Files.writeString(
                directory.resolve("terraform.tfstate"),
                ValueJson.encode(Value.object(Map.of(
                        "version",
                        Value.of(4),
                        "serial",
                        Value.of(1),
                        "lineage",
                        Value.of("case"),
                        "resources",
                        Value.tuple(resources)))));
    }

    /** What an apply left, if it had anything to write. */
    Optional<Value> state() throws IOException {
        Path state = directory.resolve("terraform.tfstate");
        return Files.exists(state) ? Optional.of(ValueJson.decode(Files.readString(state))) : Optional.empty();
    }

    Outcome run(List<String> arguments) throws IOException, InterruptedException {
        Path errors = directory.resolveSibling("errors");
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.concat(Stream.of("tofu"), arguments.stream()).toList())
                .directory(directory.toFile())
                .redirectError(errors.toFile());
        builder.environment().put("CHECKPOINT_DISABLE", "1");
        builder.environment().putAll(example.pairs("environment"));
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Outcome(process.waitFor(), output, Files.readString(errors));
    }

    private static Value instance(InstanceAddress address) {
        Value key = switch (address.key()) {
            case InstanceKey.None none -> Value.nullValue();
            case InstanceKey.Index(int index) -> Value.of(index);
            case InstanceKey.Name(String name) -> Value.of(name);
        };
        return Value.object(Map.of(
                "index_key",
                key,
                "schema_version",
                Value.of(0),
                "attributes",
                Value.object(Map.of("id", Value.of(address.toString())))));
    }
}
