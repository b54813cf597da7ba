package dev.slipway.planner.runs;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.ApplyResource;
import dev.slipway.contracts.work.InstancePlan;
import dev.slipway.contracts.work.PlanResources;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.contracts.work.Work;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueCodec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Answers for {@code terraform_data} as an executor would, and lets every provisioner succeed. */
final class FakeProvider {
    private static final String TRIGGER = "triggers_replace";

    private FakeProvider() {}

    static StepResult answer(Work work, String newId) {
        return switch (work) {
            case PlanResources plan ->
                StepResult.planned(
                        plan.instances().stream().map(FakeProvider::plan).toList());
            case ApplyResource apply ->
                StepResult.applied(
                        apply.configuration() == null
                                ? null
                                : new ResourceObject(
                                        complete(
                                                apply.configuration(),
                                                apply.prior() == null
                                                        ? Value.of(newId)
                                                        : attribute(
                                                                apply.prior().attributes(), "id")),
                                        0,
                                        ""));
            default -> StepResult.of(StepStatus.SUCCEEDED);
        };
    }

    private static InstancePlan plan(PlanResources.Instance instance) {
        ResourceObject prior = instance.prior();
        boolean triggered = prior != null
                && !attribute(prior.attributes(), TRIGGER).equals(attribute(instance.configuration(), TRIGGER));
        Value id = prior == null || triggered || instance.replace()
                ? Value.unknown(Type.STRING)
                : attribute(prior.attributes(), "id");
        return new InstancePlan(
                prior, complete(instance.configuration(), id), triggered ? List.of(TRIGGER) : List.of());
    }

    private static String complete(String configuration, Value id) {
        Map<String, Value> attributes =
                new HashMap<>(ValueCodec.decode(configuration).attributes());
        attributes.put("id", id);
        attributes.put("output", attributes.get("input"));
        return ValueCodec.encode(Value.object(attributes));
    }

    private static Value attribute(String object, String name) {
        return ValueCodec.decode(object).attribute(name).orElseThrow();
    }
}
