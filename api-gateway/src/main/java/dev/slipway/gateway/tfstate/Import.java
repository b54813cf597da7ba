package dev.slipway.gateway.tfstate;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.InstanceKey;
import dev.slipway.configuration.address.Mode;
import dev.slipway.configuration.address.ObjectAddress;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.configuration.state.TypedJson;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.OutputView;
import dev.slipway.contracts.planning.ResourceOrigin;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.hcl.value.LimitException;
import dev.slipway.hcl.value.Text;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueJson;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns a state file into a stack's objects and outputs. Data sources are left out, since each run reads them anew. */
public final class Import {
    private static final Pattern DEPOSED_KEY = Pattern.compile("[0-9A-Za-z]{8}");

    private final StateFile file;
    private final Dependencies dependencies = new Dependencies();

    public Import(StateFile file) {
        this.file = file;
    }

    /** Every object is given the {@code pool}. */
    public List<StoredResource> objects(String pool) {
        Map<InstanceAddress, List<StateFile.Resource>> resources = new TreeMap<>();
        for (StateFile.Resource resource : requireNonNullElse(file.resources(), List.<StateFile.Resource>of())) {
            InstanceAddress address = address(resource);
            dependencies.note(address.resource(), instances(resource));
            if (address.mode() == Mode.MANAGED) {
                resources.computeIfAbsent(address, same -> new ArrayList<>()).add(resource);
            }
        }
        Map<ObjectAddress, StoredResource> objects = new TreeMap<>();
        resources.forEach((address, entries) ->
                entries.forEach(resource -> instances(resource).forEach(instance -> {
                    ObjectAddress place = explaining(address.toString(), () -> place(address, instance));
                    StoredResource object = explaining(place.toString(), () -> object(place, resource, instance, pool));
                    if (objects.put(place, object) != null) {
                        throw StateFiles.invalid("It has " + place + " twice.");
                    }
                })));
        return List.copyOf(objects.values());
    }

    public Map<String, OutputView> outputs() {
        Map<String, OutputView> outputs = new TreeMap<>();
        requireNonNullElse(file.outputs(), Map.<String, StateFile.Output>of())
                .forEach((name, output) ->
                        outputs.put(name, explaining("the output " + Text.quote(name), () -> output(output))));
        return outputs;
    }

    private static OutputView output(StateFile.@Nullable Output output) {
        if (output == null || output.value() == null) {
            throw new IllegalArgumentException("it has no value");
        }
        Value value = output.type() == null
                ? TypedJson.read(output.value())
                : TypedJson.read(output.value(), TypedJson.readType(output.type()));
        try {
            return new OutputView(
                    output.sensitive(),
                    Json.read(ValueJson.encodeType(value.type()), JsonNode.class),
                    Json.read(ValueJson.encode(dev.slipway.hcl.value.Limits.DEFAULT.check(value)), JsonNode.class));
        } catch (UncheckedIOException e) {
            throw new IllegalArgumentException("it nests too deeply, or has too long a number or key");
        }
    }

    private static InstanceAddress address(StateFile.Resource resource) {
        if (resource.type() == null
                || resource.name() == null
                || !("managed".equals(resource.mode()) || "data".equals(resource.mode()))) {
            throw StateFiles.invalid(
                    "Each of its resources needs a type, a name, and the mode \"managed\" or \"data\".");
        }
        String module = requireNonNullElse(resource.module(), "");
        String text = (module.isEmpty() ? "" : module + ".") + ("data".equals(resource.mode()) ? "data." : "")
                + resource.type() + "." + resource.name();
        try {
            InstanceAddress address = InstanceAddress.parse(text);
            if (address.type().equals(resource.type()) && address.name().equals(resource.name())) {
                return address;
            }
        } catch (IllegalArgumentException e) {
            throw StateFiles.invalid(
                    Text.quote(text) + " is not a resource's address. A name begins with a letter or an underscore.");
        }
        throw StateFiles.invalid(Text.quote(text) + " is not a resource's address.");
    }

    private static ObjectAddress place(InstanceAddress resource, StateFile.Instance instance) {
        JsonNode index = requireNonNullElse(instance.indexKey(), NullNode.getInstance());
        InstanceKey key = InstanceKey.NONE;
        if (index.isTextual()) {
            key = InstanceKey.of(Value.of(index.textValue()).asString());
        } else if (index.isInt() && index.intValue() >= 0) {
            key = InstanceKey.of(index.intValue());
        } else if (!index.isNull()) {
            throw new IllegalArgumentException("an index_key is neither a string nor an index");
        }
        String deposed = requireNonNullElse(instance.deposed(), "");
        if (!deposed.isEmpty() && !DEPOSED_KEY.matcher(deposed).matches()) {
            throw new IllegalArgumentException("the key of a deposed object does not have eight letters and digits");
        }
        return new ObjectAddress(resource.withKey(key), deposed.isEmpty() ? null : deposed);
    }

    private StoredResource object(
            ObjectAddress place, StateFile.Resource resource, StateFile.Instance instance, String pool) {
        String status = requireNonNullElse(instance.status(), "");
        if (!status.isEmpty() && !status.equals("tainted")) {
            throw new IllegalArgumentException("the only status is \"tainted\"");
        }
        String written = instance.provider() == null ? resource.provider() : instance.provider();
        ProviderAddress provider = ProviderAddress.parse(written);
        Optional<ResourceSchema> schema = provider.schemaOf(place.instance().type());
        if (instance.schemaVersion() < 0
                || schema.filter(known -> instance.schemaVersion() > known.version())
                        .isPresent()) {
            throw new IllegalArgumentException("Slipway does not know the schema version " + instance.schemaVersion());
        }
        // Terraform knows nothing of OpenTofu's registry, while OpenTofu reads Terraform's as its own.
        String source = schema.map(ResourceSchema::provider).orElse(provider.source());
        ResourceOrigin origin = new ResourceOrigin(
                source,
                schema.isPresent() ? provider.at(source).toString() : requireNonNull(written),
                schema.isPresent() ? ResourceOrigin.ProviderKind.BUILT_IN : ResourceOrigin.ProviderKind.PLUGIN,
                pool,
                dependencies.of(place.instance().resource(), instance),
                instance.createBeforeDestroy());

        return new StoredResource(place.toString(), origin, Contents.of(instance, schema), !status.isEmpty());
    }

    private static List<StateFile.Instance> instances(StateFile.Resource resource) {
        return requireNonNullElse(resource.instances(), List.of());
    }

    private static <T> T explaining(String subject, Supplier<T> reading) {
        try {
            return reading.get();
        } catch (IllegalArgumentException | ArithmeticException e) {
            throw StateFiles.invalid("In " + subject + ", " + e.getMessage() + ".");
        } catch (LimitException e) {
            throw StateFiles.invalid("In " + subject + ", a value is too large. "
                    + e.diagnostics().getFirst().detail());
        }
    }
}
