package dev.slipway.gateway.tfstate;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slipway.configuration.address.ModulePath;
import dev.slipway.contracts.Json;
import dev.slipway.hcl.value.Text;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A state as Terraform 0.7 to 0.11 wrote it. */
record Version3(
        @Nullable String terraformVersion,
        long serial,
        @Nullable String lineage,
        @Nullable List<InModule> modules) {
    static final int VERSION = 3;

    private static final Pattern KEY = Pattern.compile("(data\\.)?([^.]+)\\.([^.]+)(?:\\.(\\d{1,9}))?");

    record InModule(
            @Nullable List<String> path,
            @Nullable Map<String, Output> outputs,
            @Nullable Map<String, Entry> resources) {}

    record Output(@Nullable JsonNode value, boolean sensitive) {}

    /** One instance, which this version calls a resource. */
    record Entry(
            @Nullable List<String> dependsOn,
            @Nullable String provider,
            @Nullable Body primary,
            @Nullable List<Body> deposed) {}

    record Body(
            @Nullable String id,
            @Nullable ObjectNode attributes,
            @Nullable ObjectNode meta,
            boolean tainted) {}

    StateFile upgrade() {
        Map<String, StateFile.Output> outputs = new TreeMap<>();
        List<StateFile.Resource> resources = new ArrayList<>();
        for (InModule module : requireNonNullElse(modules, List.<InModule>of())) {
            List<String> path = requireNonNullElse(module.path(), List.of());
            if (path.isEmpty() || !path.getFirst().equals("root")) {
                throw StateFiles.invalid("The path of one of its modules does not begin with \"root\".");
            }
            ModulePath calls = new ModulePath(path.subList(1, path.size()));
            if (calls.isRoot() && module.outputs() != null) {
                module.outputs().forEach((name, output) -> outputs.put(name, output(name, output)));
            }
            if (module.resources() != null) {
                module.resources().forEach((key, entry) -> resources.add(resource(calls, key, entry)));
            }
        }
        return new StateFile(StateFile.VERSION, terraformVersion, serial, lineage, outputs, resources);
    }

    private static StateFile.Output output(String name, @Nullable Output output) {
        if (output == null || output.value() == null) {
            throw StateFiles.invalid("The output " + Text.quote(name) + " has no value.");
        }
        return new StateFile.Output(output.value(), null, output.sensitive());
    }

    private static StateFile.Resource resource(ModulePath module, String key, @Nullable Entry entry) {
        Matcher parts = KEY.matcher(key);
        if (!parts.matches() || entry == null) {
            throw StateFiles.invalid(Text.quote(key) + " is not a resource.");
        }
        JsonNode index = parts.group(4) == null ? null : IntNode.valueOf(Integer.parseInt(parts.group(4)));
        List<StateFile.Instance> instances = new ArrayList<>();
        if (entry.primary() != null) {
            instances.add(instance(entry, entry.primary(), index, null));
        }
        int deposed = 0;
        for (Body body : requireNonNullElse(entry.deposed(), List.<Body>of())) {
            instances.add(instance(entry, body, index, HexFormat.of().toHexDigits(++deposed)));
        }
        String type = parts.group(2);
        // Before 0.11 the provider was named as in a resource block, or left to the type's first word.
        String provider = requireNonNullElse(entry.provider(), "");
        if (!provider.contains("provider.")) {
            provider = module.prefix() + "provider." + (provider.isEmpty() ? type.replaceFirst("_.*", "") : provider);
        }
        return new StateFile.Resource(
                module.toString(),
                parts.group(1) == null ? "managed" : "data",
                type,
                parts.group(3),
                provider,
                instances);
    }

    private static StateFile.Instance instance(
            Entry entry, Body body, @Nullable JsonNode index, @Nullable String deposed) {
        ObjectNode attributes = requireNonNullElse(body.attributes(), JsonNodeFactory.instance.objectNode());
        if (body.id() != null && attributes.path("id").asText().isEmpty()) {
            attributes.put("id", body.id());
        }
        ObjectNode notes = requireNonNullElse(body.meta(), JsonNodeFactory.instance.objectNode());
        long schemaVersion = notes.path("schema_version").asLong();
        notes.remove("schema_version");
        return new StateFile.Instance(
                index,
                body.tainted() ? "tainted" : null,
                deposed,
                null,
                schemaVersion,
                notes.isEmpty() ? null : Base64.getEncoder().encodeToString(Json.bytes(notes)),
                null,
                entry.dependsOn(),
                false,
                Map.of(Contents.FLAT, attributes));
    }
}
