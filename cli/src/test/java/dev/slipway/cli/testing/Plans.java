package dev.slipway.cli.testing;

import dev.slipway.contracts.api.ChangeAction;
import dev.slipway.contracts.api.ChangeCounts;
import dev.slipway.contracts.api.PlanView;
import dev.slipway.contracts.api.PlanView.AttributeChange;
import dev.slipway.contracts.api.PlanView.PlannedProvisioner;
import dev.slipway.contracts.api.PlanView.ResourceChange;
import java.util.List;
import java.util.function.Predicate;

/** Plans as a server gives them. */
public final class Plans {
    private Plans() {}

    public static PlanView of(ResourceChange... changes) {
        return of(List.of(changes));
    }

    public static PlanView of(List<ResourceChange> changes) {
        int add = count(changes, ChangeAction::creates);
        int change = count(changes, ChangeAction.UPDATE::equals);
        int destroy = count(changes, ChangeAction::deletes);
        int resume = count(changes, ChangeAction.RESUME::equals);
        ChangeCounts counts = new ChangeCounts(add, change, destroy, 0, 0, 0, 0, 0, resume, 0);
        return new PlanView(counts, changes, List.of(), List.of(), List.of());
    }

    public static ResourceChange change(String address, ChangeAction action, AttributeChange... attributes) {
        return change(address, action, List.of(attributes), List.of());
    }

    /** Of {@code terraform_data.web}, whatever the address says. */
    public static ResourceChange change(
            String address,
            ChangeAction action,
            List<AttributeChange> attributes,
            List<PlannedProvisioner> provisioners) {
        return new ResourceChange(
                address,
                null,
                "terraform_data",
                "web",
                action,
                null,
                null,
                false,
                null,
                null,
                attributes,
                provisioners);
    }

    private static int count(List<ResourceChange> changes, Predicate<ChangeAction> counted) {
        return (int)
                changes.stream().map(ResourceChange::action).filter(counted).count();
    }
}
