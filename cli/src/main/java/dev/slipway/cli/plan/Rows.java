package dev.slipway.cli.plan;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.cli.shell.Printable;
import dev.slipway.cli.shell.Words;
import dev.slipway.contracts.api.ChangeAction;
import dev.slipway.contracts.api.DiffLine;
import dev.slipway.contracts.api.PlanView.AttributeChange;
import dev.slipway.contracts.api.PlanView.OutputChange;
import dev.slipway.contracts.api.PlanView.ResourceChange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns attributes and outputs into rows. */
final class Rows {
    /** They tell which object it is, so they are shown although they stay the same. */
    private static final Set<String> IDENTIFYING = Set.of("id", "name", "tags");

    private static final int LONGEST_LISTED_VALUE = 70;

    private static final Pattern KEY = Pattern.compile("(\"(?:[^\"\\\\]++|\\\\.)*+\"|[^ \"]++) ++= ");

    /** A line that has others below it, and the path of its value. */
    private record Parent(String text, String path) {}

    private Rows() {}

    static List<Row> of(ResourceChange change) {
        int width = widest(change.attributes().stream().map(AttributeChange::name));
        List<Row> rows = new ArrayList<>();
        int hidden = 0;
        for (AttributeChange attribute : change.attributes()) {
            AttributeChange shown = change.action() == ChangeAction.FORGET ? unchanged(attribute) : attribute;
            ChangeAction action = action(shown);
            if (action != ChangeAction.NONE || change.importId() != null || IDENTIFYING.contains(shown.name())) {
                add(shown, action, 1, width, rows);
            } else {
                hidden++;
            }
        }
        if (hidden > 0) {
            rows.add(Row.text(1, Symbol.NONE, "# (" + Words.count(hidden, "unchanged attribute") + " hidden)"));
        }
        return rows;
    }

    static List<Row> of(List<OutputChange> outputs) {
        int width = widest(outputs.stream().map(OutputChange::name));
        List<Row> rows = new ArrayList<>();
        for (OutputChange output : outputs) {
            AttributeChange value =
                    new AttributeChange(output.name(), output.before(), output.after(), false, output.diff());
            add(value, output.action(), 0, width, rows);
        }
        return rows;
    }

    static int widest(Stream<String> names) {
        return names.mapToInt(Printable::width).max().orElse(0);
    }

    private static void add(AttributeChange value, ChangeAction action, int depth, int width, List<Row> rows) {
        List<DiffLine> lines = value.diff().isEmpty() ? lines(value, action) : value.diff();
        String first = lines.getFirst().text();
        rows.add(new Row(
                depth,
                Symbol.of(action),
                Printable.pad(value.name(), width) + " = ",
                first,
                lines.size() == 1 && isShort(first, action) ? value.name() : null,
                value.forcesReplacement()));
        List<Parent> parents = new ArrayList<>(List.of(new Parent(first, value.name())));
        for (int i = 1; i < lines.size(); i++) {
            DiffLine line = lines.get(i);
            int level = line.depth();
            String head = "";
            String path = value.name();
            if (level > 0) {
                Parent parent = parents.get(level - 1);
                Matcher key = KEY.matcher(line.text());
                boolean entry = parent.text().endsWith("{") && key.lookingAt();
                head = entry ? key.group() : "";
                path = parent.path() + (entry ? step(key.group(1)) : step(parent));
            }
            parents.subList(level, parents.size()).clear();
            parents.add(new Parent(line.text(), path));
            boolean alone = level > 0
                    && lines.get(i - 1).depth() <= level
                    && (i + 1 == lines.size() || lines.get(i + 1).depth() <= level);
            String text = line.text().substring(head.length());
            boolean listable = alone && isShort(text, line.action()) && !text.startsWith("# (");
            rows.add(new Row(depth + level, Symbol.of(line.action()), head, text, listable ? path : null, false));
        }
    }

    private static String step(String key) {
        return key.startsWith("\"") ? "[" + key + "]" : "." + key;
    }

    private static String step(Parent parent) {
        if (parent.text().endsWith("[")) {
            return "[*]";
        }
        return parent.text().endsWith("<<-EOT") ? " (a line)" : "";
    }

    private static List<DiffLine> lines(AttributeChange value, ChangeAction action) {
        String before = requireNonNullElse(value.before(), "null");
        String after = requireNonNullElse(value.after(), "null");
        String text = action == ChangeAction.CREATE || before.equals(after) ? after : before + " -> " + after;
        return Arrays.stream(text.split("\n", -1))
                .map(line -> new DiffLine(0, ChangeAction.NONE, line))
                .toList();
    }

    private static boolean isShort(String text, ChangeAction action) {
        return text.length() <= (action == ChangeAction.UPDATE ? 2 : 1) * LONGEST_LISTED_VALUE;
    }

    private static AttributeChange unchanged(AttributeChange attribute) {
        return new AttributeChange(attribute.name(), attribute.before(), attribute.before(), false, List.of());
    }

    private static ChangeAction action(AttributeChange attribute) {
        if (!attribute.diff().isEmpty()) {
            return attribute.diff().getFirst().action();
        }
        if (Objects.equals(attribute.before(), attribute.after())) {
            return attribute.forcesReplacement() ? ChangeAction.UPDATE : ChangeAction.NONE;
        }
        if (attribute.before() == null) {
            return ChangeAction.CREATE;
        }
        return attribute.after() == null ? ChangeAction.DELETE : ChangeAction.UPDATE;
    }
}
