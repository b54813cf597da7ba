package dev.slipway.cli.report;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.cli.shell.Printable;
import dev.slipway.cli.shell.Style;
import dev.slipway.cli.shell.Words;
import dev.slipway.contracts.api.Action;
import dev.slipway.contracts.api.ChangeAction;
import dev.slipway.contracts.api.ChangeCounts;
import dev.slipway.contracts.api.PlanView;
import dev.slipway.contracts.api.PlanView.AttributeChange;
import dev.slipway.contracts.api.PlanView.ResourceChange;
import dev.slipway.hcl.value.ValueFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A plan, laid out as Terraform does, with the provisioners that will run. */
public final class PlanReport {
    private static final String DIFFERS = "(listed below)";
    private static final String UNKNOWN_HOST = "(known after apply)";

    private final Style style;
    private final StringBuilder text = new StringBuilder();

    private PlanReport(Style style) {
        this.style = style;
    }

    public static String render(PlanView plan, Action action, Style style) {
        PlanReport report = new PlanReport(style);
        report.plan(plan, action);
        return report.text.toString();
    }

    private void plan(PlanView plan, Action action) {
        ChangeCounts counts = plan.changes();
        if (!counts.any()) {
            line(style.bold(style.green("No changes.")) + " "
                    + (action == Action.DESTROY
                            ? "No objects need to be destroyed."
                            : "Your infrastructure matches the configuration."));
            return;
        }
        if (!plan.resources().isEmpty()) {
            line("Slipway will perform the following actions:\n");
            InstanceGroup.fold(plan.resources()).forEach(this::group);
        }
        line(style.bold("Plan:") + " " + counts.add() + " to add, " + counts.change() + " to change, "
                + counts.destroy() + " to destroy.");
        if (!plan.outputs().isEmpty()) {
            line("\nChanges to Outputs:");
            int width = widest(plan.outputs().stream().map(PlanView.OutputChange::name));
            for (PlanView.OutputChange output : plan.outputs()) {
                String values = values(output.action(), output.before(), output.after());
                assignment("  ", output.action(), Printable.pad(output.name(), width), values);
            }
        }
    }

    private void group(InstanceGroup group) {
        ResourceChange first = group.first();
        int count = group.instances().size();
        String subject = count == 1 ? first.address() : count + " instances of " + group.resource();
        line("  " + style.bold("# " + Printable.line(subject)) + " " + fate(first.action()));
        if (first.reason() != null) {
            line("  # (" + Printable.line(first.reason()) + ")");
        }
        line((first.action() == ChangeAction.REPLACE ? "" : "  ") + symbol(first.action()) + " resource \""
                + Printable.line(first.type()) + "\" \"" + Printable.line(first.name()) + "\" {");
        List<Integer> differingAttributes = attributes(group);
        List<Integer> differingHosts = provisioners(group);
        line("    }");
        if (count > 1) {
            int width = widest(group.instances().stream().map(ResourceChange::address));
            for (ResourceChange instance : group.instances()) {
                String details = details(instance, differingAttributes, differingHosts);
                line("    " + symbol(first.action()) + " "
                        + Printable.line(Printable.pad(instance.address(), width) + "  " + details)
                                .strip());
            }
        }
        line("");
    }

    /** Writes the attributes that change, and returns the positions of those that differ between the instances. */
    private List<Integer> attributes(InstanceGroup group) {
        List<AttributeChange> attributes = group.first().attributes();
        int width = widest(attributes.stream().filter(PlanReport::shown).map(AttributeChange::name));
        List<Integer> differing = new ArrayList<>();
        int hidden = 0;
        for (int i = 0; i < attributes.size(); i++) {
            int position = i;
            AttributeChange attribute = attributes.get(i);
            if (!shown(attribute)) {
                hidden += attribute.before() == null ? 0 : 1;
                continue;
            }
            boolean differs = group.differ(instance -> instance.attributes().get(position));
            if (differs) {
                differing.add(position);
            }
            assignment(
                    "      ",
                    action(attribute),
                    Printable.pad(attribute.name(), width),
                    Printable.text(differs ? DIFFERS : values(attribute))
                            + (attribute.forcesReplacement() ? style.red(" # forces replacement") : ""));
        }
        if (hidden > 0) {
            line(style.faint("        # (" + Words.count(hidden, "unchanged attribute") + " hidden)"));
        }
        return differing;
    }

    /** Writes the provisioners, and returns the positions of those whose host differs between the instances. */
    private List<Integer> provisioners(InstanceGroup group) {
        List<PlanView.PlannedProvisioner> provisioners = group.first().provisioners();
        if (!provisioners.isEmpty() && !group.first().attributes().isEmpty()) {
            line("");
        }
        int width = widest(provisioners.stream().map(PlanView.PlannedProvisioner::type)) + 2;
        List<Integer> differing = new ArrayList<>();
        for (int i = 0; i < provisioners.size(); i++) {
            int position = i;
            PlanView.PlannedProvisioner provisioner = provisioners.get(i);
            boolean differs = group.differ(instance -> host(instance, position));
            if (differs) {
                differing.add(position);
            }
            line(Printable.line("        provisioner " + Printable.pad('"' + provisioner.type() + '"', width) + " on "
                            + (differs ? "each host below" : host(group.first(), position)))
                    + style.faint(Printable.line(" # " + provisioner.file() + ":" + provisioner.line())));
        }
        return differing;
    }

    private static String details(ResourceChange instance, List<Integer> attributes, List<Integer> provisioners) {
        List<String> details = new ArrayList<>();
        if (!provisioners.isEmpty()) {
            details.add(provisioners.stream()
                    .map(position -> host(instance, position))
                    .distinct()
                    .collect(Collectors.joining(", ", "on ", "")));
        }
        for (int position : attributes) {
            AttributeChange attribute = instance.attributes().get(position);
            details.add(attribute.name() + " = " + values(attribute));
        }
        return String.join("  ", details);
    }

    private static String host(ResourceChange instance, int provisioner) {
        return requireNonNullElse(instance.provisioners().get(provisioner).host(), UNKNOWN_HOST);
    }

    private static boolean shown(AttributeChange attribute) {
        return action(attribute) != ChangeAction.NONE
                || attribute.forcesReplacement()
                || (attribute.before() != null && (attribute.name().equals("id") || masked(attribute)));
    }

    /** Two masked values read the same whether or not they are. */
    private static boolean masked(AttributeChange attribute) {
        return attribute.before() != null && attribute.before().contains(ValueFormatter.SENSITIVE);
    }

    private static ChangeAction action(AttributeChange attribute) {
        if (Objects.equals(attribute.before(), attribute.after())) {
            return attribute.forcesReplacement() ? ChangeAction.UPDATE : ChangeAction.NONE;
        }
        if (attribute.before() == null) {
            return ChangeAction.CREATE;
        }
        return attribute.after() == null ? ChangeAction.DELETE : ChangeAction.UPDATE;
    }

    private static String values(AttributeChange attribute) {
        return values(action(attribute), attribute.before(), attribute.after());
    }

    private static String values(ChangeAction action, @Nullable String before, @Nullable String after) {
        String now = requireNonNullElse(after, "null");
        String old = requireNonNullElse(before, "null");
        return Printable.text(action == ChangeAction.CREATE || old.equals(now) ? now : old + " -> " + now);
    }

    private void assignment(String indent, ChangeAction action, String name, String values) {
        line(indent + symbol(action) + " " + Printable.line(name) + " = " + values.replace("\n", "\n  " + indent));
    }

    private String fate(ChangeAction action) {
        return switch (action) {
            case NONE, READ, FORGET, RESUME -> "will stay as it is";
            case CREATE -> "will be created";
            case UPDATE -> "will be updated in-place";
            case REPLACE -> "must be " + style.red("replaced");
            case DELETE -> "will be " + style.red("destroyed");
        };
    }

    private String symbol(ChangeAction action) {
        return switch (action) {
            case NONE, READ, FORGET, RESUME -> " ";
            case CREATE -> style.green("+");
            case UPDATE -> style.yellow("~");
            case REPLACE -> style.red("-") + "/" + style.green("+");
            case DELETE -> style.red("-");
        };
    }

    private static int widest(Stream<String> names) {
        return names.mapToInt(Printable::width).max().orElse(0);
    }

    private void line(String line) {
        text.append(line).append('\n');
    }
}
