package dev.slipway.planner.plan;

import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.contracts.planning.PluginChoices;
import dev.slipway.contracts.planning.ResourceOrigin;
import dev.slipway.contracts.work.IgnoredChanges;
import dev.slipway.contracts.work.InstancePlan;
import dev.slipway.contracts.work.PlanResources;
import dev.slipway.contracts.work.Plugin;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.planner.engine.Ids;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the stored objects that one step can refresh have in common. */
record ProviderGroup(
        String provider,
        @Nullable String arguments,
        String type,
        String pool,
        @Nullable Plugin plugin) {
    static ProviderGroup of(ResourceOrigin origin, InstanceAddress address, PluginChoices plugins) {
        return new ProviderGroup(
                origin.provider(),
                origin.providerArguments(),
                address.type(),
                origin.pool(),
                plugins.pluginFor(origin));
    }

    <S> Questions.Form<S, InstancePlan> refreshing(
            Ids.Purpose purpose, Function<S, String> address, Function<S, ResourceObject> object) {
        return new Questions.Form<>(
                purpose,
                pool,
                address,
                some -> new PlanResources(
                        provider,
                        type,
                        true,
                        IgnoredChanges.NONE,
                        some.stream()
                                .map(subject -> new PlanResources.Instance(
                                        address.apply(subject), object.apply(subject), null, null, false))
                                .toList(),
                        arguments,
                        plugin),
                subject -> List.of(),
                StepResult::plans);
    }

    @Override
    public String toString() {
        return "ProviderGroup[" + type + "]";
    }
}
