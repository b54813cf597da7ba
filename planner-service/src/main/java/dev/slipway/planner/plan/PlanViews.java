package dev.slipway.planner.plan;

import dev.slipway.contracts.api.ChangeAction;
import dev.slipway.contracts.api.ChangeCounts;
import dev.slipway.contracts.api.OutputView;
import dev.slipway.contracts.api.PlanView;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.value.Value;
import dev.slipway.planner.engine.Failures;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Puts a plan into the form that people read. */
final class PlanViews {
    private PlanViews() {}

    static PlanView of(
            Collection<Change> changes,
            Map<String, OutputView> before,
            Map<String, Value> after,
            List<Diagnostic> warnings) {
        List<PlanView.OutputChange> outputs = Stream.concat(before.keySet().stream(), after.keySet().stream())
                .distinct()
                .sorted()
                .map(name -> ValueViews.output(name, before.get(name), after.getOrDefault(name, Value.nullValue())))
                .filter(output -> output.action() != ChangeAction.NONE)
                .toList();
        ChangeCounts counts = new ChangeCounts(
                count(changes, ChangeAction::creates),
                count(changes, action -> action == ChangeAction.UPDATE),
                count(changes, ChangeAction::deletes),
                outputs.size());
        List<PlanView.ResourceChange> resources = changes.stream()
                .filter(change -> change.action() != ChangeAction.NONE)
                .map(PlanViews::resource)
                .toList();
        return new PlanView(counts, resources, List.of(), outputs, Failures.toProblems(warnings));
    }

    private static int count(Collection<Change> changes, Predicate<ChangeAction> counted) {
        return (int) changes.stream().map(Change::action).filter(counted).count();
    }

    private static PlanView.ResourceChange resource(Change change) {
        StoredResource prior = change.instance().prior();
        List<PlanView.AttributeChange> attributes = ValueViews.attributes(
                prior == null ? null : prior.object().attributes(),
                change.instance().planned(),
                change.requiresReplace());
        return new PlanView.ResourceChange(
                change.instance().address(),
                null,
                change.address().type(),
                change.address().name(),
                change.action(),
                null,
                change.reason(),
                false,
                null,
                null,
                attributes,
                change.provisioners().stream()
                        .map(each -> new PlanView.PlannedProvisioner(
                                each.type(),
                                each.host(),
                                each.range().file(),
                                each.range().line(),
                                false,
                                null))
                        .toList());
    }
}
