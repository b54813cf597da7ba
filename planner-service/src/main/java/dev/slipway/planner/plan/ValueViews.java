package dev.slipway.planner.plan;

import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.contracts.api.ChangeAction;
import dev.slipway.contracts.api.OutputView;
import dev.slipway.contracts.api.PlanView;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueCodec;
import dev.slipway.hcl.value.ValueFormatter;
import dev.slipway.planner.diff.ValueDiff;
import dev.slipway.planner.engine.Outputs;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows how attributes and outputs change, with sensitive values masked. */
final class ValueViews {
    private ValueViews() {}

    /** Takes an object's encoded attributes before and after, either of which may be absent. */
    static List<PlanView.AttributeChange> attributes(
            Optional<ResourceSchema> schema,
            @Nullable String was,
            @Nullable String becomes,
            List<String> requiresReplace) {
        Map<String, Value> before = attributes(was);
        Map<String, Value> after = attributes(becomes);
        return Stream.concat(before.keySet().stream(), after.keySet().stream())
                .distinct()
                .sorted()
                .map(name -> {
                    Value old = before.getOrDefault(name, Value.nullValue());
                    Value now = after.getOrDefault(name, Value.nullValue());
                    Sides sides = Sides.of(old, now);
                    return new PlanView.AttributeChange(
                            name,
                            sides.before(),
                            sides.after(),
                            requiresReplace.contains(name),
                            ValueDiff.lines(old, now, isDeclared(schema, name)));
                })
                .filter(attribute -> attribute.before() != null || attribute.after() != null)
                .toList();
    }

    /** As in Terraform, an output that is null does not exist. */
    static PlanView.OutputChange output(String name, @Nullable OutputView before, Value after) {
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
        Value old = before == null ? Value.nullValue() : Outputs.toValue(before);
        Sides sides = Sides.of(old, after);
        return new PlanView.OutputChange(
                name, action, sides.before(), sides.after(), ValueDiff.lines(old, after, /* declared= */ false));
    }

    private static boolean isDeclared(Optional<ResourceSchema> schema, String name) {
        return schema.map(known -> known.attributes().get(name))
                .filter(attribute -> attribute.type().equals(Type.DYNAMIC))
                .isEmpty();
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
