package dev.slipway.planner.plan;

import dev.slipway.contracts.api.ChangeAction;
import dev.slipway.contracts.api.ChangeCounts;
import dev.slipway.contracts.api.OutputView;
import dev.slipway.contracts.api.PlanView;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueCodec;
import dev.slipway.hcl.value.ValueFormatter;
import dev.slipway.planner.engine.Failures;
import dev.slipway.planner.engine.Outputs;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
                .map(name -> output(name, before.get(name), after.getOrDefault(name, Value.nullValue())))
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
        return new PlanView(counts, resources, outputs, Failures.toProblems(warnings));
    }

    private static int count(Collection<Change> changes, Predicate<ChangeAction> counted) {
        return (int) changes.stream().map(Change::action).filter(counted).count();
    }

    private static PlanView.ResourceChange resource(Change change) {
        StoredResource prior = change.instance().prior();
        Map<String, Value> before =
                attributes(prior == null ? null : prior.object().attributes());
        Map<String, Value> after = attributes(change.instance().planned());
        List<PlanView.AttributeChange> attributes = Stream.concat(before.keySet().stream(), after.keySet().stream())
                .distinct()
                .sorted()
                .map(name -> {
                    Sides sides = Sides.of(
                            before.getOrDefault(name, Value.nullValue()), after.getOrDefault(name, Value.nullValue()));
                    return new PlanView.AttributeChange(
                            name,
                            sides.before(),
                            sides.after(),
                            change.requiresReplace().contains(name));
                })
                .filter(attribute -> attribute.before() != null || attribute.after() != null)
                .toList();
        return new PlanView.ResourceChange(
                change.instance().address(),
                change.address().type(),
                change.address().name(),
                change.action(),
                change.reason(),
                attributes,
                change.provisioners().stream()
                        .map(each -> new PlanView.PlannedProvisioner(
                                each.type(),
                                each.host(),
                                each.range().file(),
                                each.range().line()))
                        .toList());
    }

    /** As in Terraform, an output that is null does not exist. */
    private static PlanView.OutputChange output(String name, @Nullable OutputView before, Value after) {
        ChangeAction action;
        if (before == null) {
            action = after.isNull() ? ChangeAction.NONE : ChangeAction.CREATE;
        } else if (after.isNull()) {
            action = ChangeAction.DELETE;
        } else {
            action = after.isWhollyKnown() && Outputs.toView(after).equals(before)
                    ? ChangeAction.NONE
                    : ChangeAction.UPDATE;
        }
        Sides sides = Sides.of(before == null ? Value.nullValue() : Outputs.toValue(before), after);
        return new PlanView.OutputChange(name, action, sides.before(), sides.after());
    }

    private static Map<String, Value> attributes(@Nullable String encoded) {
        return encoded == null ? Map.of() : ValueCodec.decode(encoded).attributes();
    }

    /** A value before and after, as display text. */
    private record Sides(@Nullable String before, @Nullable String after) {
        private static final String CHANGED_SECRET = "(new sensitive value)";

        static Sides of(Value before, Value after) {
            // Where only one side is marked, showing the other would give the secret away.
            boolean hideBoth = !before.isNull()
                    && !after.isNull()
                    && after.isKnown()
                    && before.containsSensitive() != after.containsSensitive();
            String was = text(before.markSensitiveIf(hideBoth));
            String becomes = text(after.markSensitiveIf(hideBoth));
            // Equal texts mean no change, so a change that the masks hide is spelled out.
            boolean hidden = was != null && was.equals(becomes) && after.containsSensitive() && !before.equals(after);
            return new Sides(was, hidden ? CHANGED_SECRET : becomes);
        }

        private static @Nullable String text(Value value) {
            return value.isNull() ? null : ValueFormatter.multiLine(value);
        }
    }
}
