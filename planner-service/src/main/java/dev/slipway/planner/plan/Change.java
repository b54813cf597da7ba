package dev.slipway.planner.plan;

import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.provisioners.ProvisionerPreview;
import dev.slipway.contracts.api.ChangeAction;
import dev.slipway.contracts.planning.NewStep;
import dev.slipway.contracts.planning.Plan;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.planner.engine.Ids;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a plan does with one instance.
 *
 * @param reason why it is replaced or deleted, where the attributes do not show that
 * @param block absent for a delete
 */
record Change(
        InstanceAddress address,
        Plan.Instance instance,
        @Nullable String reason,
        List<String> requiresReplace,
        List<ProvisionerPreview> provisioners,
        @Nullable SourceRange block) {
    ChangeAction action() {
        return instance.action();
    }

    /** The steps that applying it will take, in order. */
    List<NewStep> steps(Ids ids) {
        List<NewStep> steps = new ArrayList<>();
        if (action().deletes()) {
            steps.add(step(ids, Ids.Purpose.DELETE, 0, "delete", null, block));
        }
        if (action().creates() || action() == ChangeAction.UPDATE) {
            steps.add(step(ids, Ids.Purpose.CHANGE, 0, action().creates() ? "create" : "update", null, block));
        }
        for (int position = 0; position < provisioners.size(); position++) {
            ProvisionerPreview provisioner = provisioners.get(position);
            steps.add(step(
                    ids, Ids.Purpose.PROVISION, position, provisioner.type(), provisioner.host(), provisioner.range()));
        }
        return steps;
    }

    private NewStep step(
            Ids ids,
            Ids.Purpose purpose,
            int position,
            String kind,
            @Nullable String host,
            @Nullable SourceRange source) {
        String batch = ids.batch(instance.address(), purpose);
        return new NewStep(
                Ids.step(batch, position),
                batch,
                instance.address(),
                kind,
                host,
                source == null ? null : source.file(),
                source == null ? 0 : source.line(),
                false);
    }
}
