package dev.slipway.executor.provider;

import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.contracts.work.ApplyResource;
import dev.slipway.contracts.work.IgnoredChanges;
import dev.slipway.contracts.work.InstancePlan;
import dev.slipway.contracts.work.PlanResources;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.executor.provider.Provider.Instance;
import dev.slipway.executor.provider.Provider.Planned;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueCodec;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Takes the instances of one resource through their provider's calls, in the order that Terraform does. */
final class InstanceCalls {
    private final Provider provider;
    private final String type;
    private final ResourceSchema schema;
    private final IgnoredChanges ignored;

    InstanceCalls(Provider provider, String type, IgnoredChanges ignored) {
        ResourceSchema found = provider.schema().get(type);
        if (found == null) {
            throw new ProviderException("unknown_type", "This executor has no resource type " + type + ".");
        }
        this.provider = provider;
        this.type = type;
        this.schema = found;
        this.ignored = ignored;
    }

    InstancePlan plan(PlanResources.Instance instance, boolean refresh) {
        Instance current = current(instance, refresh).orElse(null);
        ResourceObject refreshed = current == null ? null : encode(current);
        if (instance.configuration() == null) {
            return new InstancePlan(refreshed, null, List.of());
        }
        Value configuration = ValueCodec.decode(instance.configuration());
        Planned inPlace;
        try {
            inPlace = planFrom(current, configuration);
        } catch (ProviderException e) {
            if (!instance.replace()) {
                throw e;
            }
            // What the old object cannot take, such as a smaller disk, is no bar to a new one.
            inPlace = planFrom(null, configuration);
        }
        boolean replaced = current != null
                && (instance.replace() || !inPlace.requiresReplace().isEmpty());
        // A replacement is a new object, so nothing of its configuration is ignored.
        Planned planned = replaced ? provider.plan(type, null, configuration) : inPlace;
        return new InstancePlan(refreshed, ValueCodec.encode(planned.attributes()), inPlace.requiresReplace());
    }

    Optional<ResourceObject> apply(ApplyResource work, String clientToken) {
        Instance prior = work.prior() == null ? null : provider.load(type, work.prior());
        if (work.configuration() == null) {
            return provider.apply(type, prior, null, clientToken).map(this::encode);
        }
        Value configuration = ValueCodec.decode(work.configuration());
        Planned planned = planAgain(prior, configuration, requireNonNull(work.approved()));
        return Optional.of(
                encode(provider.change(type, prior, withoutIgnored(prior, configuration), planned, clientToken)));
    }

    private Optional<Instance> current(PlanResources.Instance instance, boolean refresh) {
        if (instance.prior() != null) {
            Instance stored = provider.load(type, instance.prior());
            return refresh ? provider.read(type, stored) : Optional.of(stored);
        }
        // An import gives little more than the id, so it is read even when nothing else is.
        return Optional.ofNullable(instance.importId())
                .map(id -> provider.read(type, provider.importResource(type, id))
                        .orElseThrow(() -> new ProviderException(
                                "import_missing", "There is no " + type + " with the id \"" + id + "\" to import.")));
    }

    private Planned planFrom(@Nullable Instance prior, Value configuration) {
        provider.validate(type, configuration);
        return provider.plan(type, prior, withoutIgnored(prior, configuration));
    }

    private Value withoutIgnored(@Nullable Instance prior, Value configuration) {
        return prior == null
                ? configuration
                : Ignoring.apply(ignored, schema.block(), prior.attributes(), configuration);
    }

    /** Plans with the values that were unknown before, and holds the result against the plan that was approved. */
    private Planned planAgain(@Nullable Instance prior, Value configuration, String approved) {
        Planned planned = planFrom(prior, configuration);
        Set<String> contradicted = new TreeSet<>(planned.requiresReplace());
        contradicted.addAll(Contradictions.between(ValueCodec.decode(approved), planned.attributes()));
        if (!contradicted.isEmpty()) {
            throw new ProviderException(
                    "plan_contradicted",
                    "With all values known, the change to " + String.join(", ", contradicted)
                            + " is not the one in the approved plan, so it was not made. Plan again.");
        }
        return planned;
    }

    ResourceObject encode(Instance instance) {
        return provider.store(type, instance);
    }
}
