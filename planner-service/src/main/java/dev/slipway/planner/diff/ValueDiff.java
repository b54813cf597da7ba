package dev.slipway.planner.diff;

import dev.slipway.contracts.api.ChangeAction;
import dev.slipway.contracts.api.DiffLine;
import dev.slipway.hcl.syntax.Identifiers;
import dev.slipway.hcl.value.MapValue;
import dev.slipway.hcl.value.MappingValue;
import dev.slipway.hcl.value.SequenceValue;
import dev.slipway.hcl.value.SetValue;
import dev.slipway.hcl.value.StringValue;
import dev.slipway.hcl.value.Text;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The change of one attribute or output, line by line, with what stays the same hidden and secrets masked. */
public final class ValueDiff {
    /** They tell which object it is, so they are shown although they stay the same. */
    private static final Set<String> IDENTIFYING = Set.of("id", "name", "tags");

    private static final int CONTEXT_ELEMENTS = 1;
    private static final int CONTEXT_LINES = 3;
    private static final String TO_NULL = " -> null";

    private final List<DiffLine> lines = new ArrayList<>();
    private final boolean declared;

    private ValueDiff(boolean declared) {
        this.declared = declared;
    }

    /**
     * Empty where nothing changes, or where {@code before -> after} says it all.
     *
     * @param declared whether a schema gives the value's type. Terraform shows any other map as an object, and any
     *     other set as a list.
     */
    public static List<DiffLine> lines(Value before, Value after, boolean declared) {
        Pair pair = new Pair(before.isNull() ? null : before, after.isNull() ? null : after);
        if (pair.all(Value::isNull) || pair.action() == ChangeAction.NONE) {
            return List.of();
        }
        ValueDiff diff = new ValueDiff(declared);
        diff.write(pair, 0, pair.action(), "");
        if (pair.action() == ChangeAction.DELETE) {
            diff.append(TO_NULL);
        }
        return diff.lines.size() == 1 && !pair.secret() ? List.of() : List.copyOf(diff.lines);
    }

    /** Writes a value, whose first line begins with a symbol and {@code head}. */
    private void write(Pair pair, int depth, ChangeAction symbol, String head) {
        lines.add(new DiffLine(depth, symbol, head));
        goOn(pair, depth);
    }

    private void goOn(Pair pair, int depth) {
        if (pair.secret()) {
            append(ValueFormatter.SENSITIVE);
        } else if (pair.all(side -> side instanceof MappingValue)) {
            mapping(pair, depth);
        } else if (pair.all(side -> side instanceof SequenceValue)) {
            sequence(pair, depth);
        } else {
            Optional<Pair> json = Strings.asJson(pair);
            if (json.isPresent()) {
                json(json.get(), depth);
            } else {
                Strings.asLines(pair).ifPresentOrElse(text -> text(text, depth), () -> whole(pair, depth));
            }
        }
    }

    private void whole(Pair pair, int depth) {
        if (pair.action() == ChangeAction.UPDATE && pair.all(side -> side instanceof StringValue)) {
            append(pair.sides().map(ValueFormatter::singleLine).collect(Collectors.joining(" -> ")));
        } else if (pair.action() == ChangeAction.UPDATE) {
            goOn(new Pair(pair.before(), null), depth);
            append(" -> ");
            goOn(new Pair(null, pair.after()), depth);
        } else {
            append(ValueFormatter.singleLine(pair.latest()));
        }
    }

    private void mapping(Pair pair, int depth) {
        boolean map = declared && pair.latest() instanceof MapValue;
        Map<String, String> labels = new TreeMap<>(Text::compare);
        pair.sides()
                .flatMap(side -> side.attributes().keySet().stream())
                .forEach(key -> labels.put(key, !map && Identifiers.isValid(key) ? key : Text.quote(key)));
        if (labels.isEmpty()) {
            append("{}");
            return;
        }
        append("{");
        int width = labels.values().stream().mapToInt(String::length).max().orElse(0);
        boolean asContext = pair.action() == ChangeAction.NONE;
        boolean updated = pair.action() == ChangeAction.UPDATE;
        int hidden = 0;
        for (Map.Entry<String, String> label : labels.entrySet()) {
            Pair entry = pair.map(side -> side.attributes().get(label.getKey()));
            ChangeAction action = entry.action();
            if (action == ChangeAction.NONE && !asContext && (map || !IDENTIFYING.contains(label.getKey()))) {
                hidden++;
                continue;
            }
            write(
                    entry,
                    depth + 1,
                    action,
                    label.getValue() + " ".repeat(width - label.getValue().length()) + " = ");
            if (declared && updated && action == ChangeAction.DELETE) {
                append(TO_NULL);
            }
        }
        hide(hidden, map ? "element" : "attribute", depth + 1);
        close(depth, "}");
    }

    private void sequence(Pair pair, int depth) {
        boolean set = declared && pair.latest() instanceof SetValue;
        List<Pair> elements = set
                ? Alignment.unordered(pair.elementsBefore(), pair.elementsAfter())
                : Alignment.inOrder(pair.elementsBefore(), pair.elementsAfter());
        if (elements.isEmpty()) {
            append("[]");
            return;
        }
        append("[");
        boolean[] shown = nearChanges(elements, set ? 0 : CONTEXT_ELEMENTS);
        boolean asContext = pair.action() == ChangeAction.NONE;
        int hidden = 0;
        for (int i = 0; i < shown.length; i++) {
            if (!shown[i] && !asContext) {
                hidden++;
                continue;
            }
            if (!set) {
                hide(hidden, "element", depth + 1);
                hidden = 0;
            }
            write(elements.get(i), depth + 1, elements.get(i).action(), "");
            append(",");
        }
        hide(hidden, "element", depth + 1);
        close(depth, "]");
    }

    private void json(Pair documents, int depth) {
        append("jsonencode(");
        ChangeAction action = documents.action();
        ValueDiff inner = new ValueDiff(/* declared= */ false);
        inner.write(documents, depth + 1, action == ChangeAction.UPDATE ? action : ChangeAction.NONE, "");
        lines.addAll(inner.lines);
        close(depth, ")");
    }

    private void text(Pair text, int depth) {
        append("<<-EOT");
        boolean updated = text.action() == ChangeAction.UPDATE;
        List<Pair> rows = Alignment.inOrder(text.elementsBefore(), text.elementsAfter());
        boolean[] shown = nearChanges(rows, CONTEXT_LINES);
        int hidden = 0;
        for (int i = 0; i < shown.length; i++) {
            if (updated && !shown[i]) {
                hidden++;
                continue;
            }
            hide(hidden, "line", depth + 1);
            hidden = 0;
            Pair row = rows.get(i);
            lines.add(new DiffLine(
                    depth + 1,
                    updated ? row.action() : ChangeAction.NONE,
                    row.latest().asString()));
        }
        hide(hidden, "line", depth + 1);
        close(depth, "EOT");
    }

    private static boolean[] nearChanges(List<Pair> pairs, int context) {
        boolean[] near = new boolean[pairs.size()];
        for (int i = 0; i < near.length; i++) {
            if (pairs.get(i).action() != ChangeAction.NONE) {
                Arrays.fill(near, Math.max(0, i - context), Math.min(near.length, i + context + 1), true);
            }
        }
        return near;
    }

    private void hide(int count, String noun, int depth) {
        if (count > 0) {
            close(depth, "# (" + count + " unchanged " + noun + (count == 1 ? "" : "s") + " hidden)");
        }
    }

    private void close(int depth, String text) {
        lines.add(new DiffLine(depth, ChangeAction.NONE, text));
    }

    private void append(String text) {
        DiffLine last = lines.removeLast();
        lines.add(new DiffLine(last.depth(), last.action(), last.text() + text));
    }
}
