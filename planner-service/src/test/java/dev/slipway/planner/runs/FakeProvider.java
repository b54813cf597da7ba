package dev.slipway.planner.runs;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.ApplyResource;
import dev.slipway.contracts.work.InstancePlan;
import dev.slipway.contracts.work.PlanResources;
import dev.slipway.contracts.work.PluginWork;
import dev.slipway.contracts.work.ProviderWork;
import dev.slipway.contracts.work.ReadData;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.contracts.work.Work;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueCodec;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Answers for {@code terraform_data} and {@code null_data_source} as an executor would. */
final class FakeProvider {
    private static final String TRIGGER = "triggers_replace";

    /** The addresses of objects that have been deleted outside. */
    final Set<String> gone = new HashSet<>();

    final FakePlugins plugins = new FakePlugins();

    private int objects;

    StepResult answer(Work work) {
        if (work instanceof ProviderWork call && call.plugin() != null) {
            return plugins.amend(call, builtIn(call));
        }
        return work instanceof PluginWork question ? plugins.answer(question) : builtIn(work);
    }

    private StepResult builtIn(Work work) {
        return switch (work) {
            case PlanResources plan ->
                StepResult.planned(plan.instances().stream()
                        .map(instance -> plan(instance, plan.refresh()))
                        .toList());
            case ReadData read ->
                StepResult.read(
                        read.configurations().stream().map(FakeProvider::read).toList());
            case ApplyResource apply
            when apply.configuration() != null ->
                StepResult.applied(new ResourceObject(
                        complete(
                                apply.configuration(),
                                apply.prior() == null
                                        ? Value.of("id-" + objects++)
                                        : attribute(apply.prior().attributes(), "id")),
                        0,
                        ""));
            default -> StepResult.of(StepStatus.SUCCEEDED);
        };
    }

    private InstancePlan plan(PlanResources.Instance instance, boolean refresh) {
        ResourceObject prior = refresh && gone.remove(instance.address()) ? null : instance.prior();
        if (instance.configuration() == null) {
            return new InstancePlan(prior, null, List.of());
        }
        if (instance.importId() != null) {
            prior = new ResourceObject(complete(instance.configuration(), Value.of(instance.importId())), 0, "");
        }
        boolean triggered = prior != null
                && !attribute(prior.attributes(), TRIGGER).equals(attribute(instance.configuration(), TRIGGER));
        Value id = prior == null || triggered || instance.replace()
                ? Value.unknown(Type.STRING)
                : attribute(prior.attributes(), "id");
        return new InstancePlan(
                prior, complete(instance.configuration(), id), triggered ? List.of(TRIGGER) : List.of());
    }

    private static String read(String configuration) {
        Map<String, Value> attributes =
                new HashMap<>(ValueCodec.decode(configuration).attributes());
        attributes.put("outputs", attributes.get("inputs"));
        return ValueCodec.encode(Value.object(attributes));
    }

    private static String complete(String configuration, Value id) {
        Map<String, Value> attributes =
                new HashMap<>(ValueCodec.decode(configuration).attributes());
        attributes.put("id", id);
        attributes.computeIfPresent("output", (name, unset) -> attributes.get("input"));
        return ValueCodec.encode(Value.object(attributes));
    }

    private static Value attribute(String object, String name) {
        return ValueCodec.decode(object).attribute(name).orElseGet(Value::nullValue);
    }
}
