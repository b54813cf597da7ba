package dev.slipway.cli.plan;

import dev.slipway.cli.shell.Style;
import dev.slipway.contracts.api.ChangeCounts;
import dev.slipway.contracts.api.PlanView;
import dev.slipway.contracts.planning.RunOptions.Goal;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** A whole plan: what changed outside, the actions, their sum, and the outputs. */
public final class PlanReport {
    private final PlanView plan;
    private final Style style;
    private final StringBuilder text = new StringBuilder();

    private PlanReport(PlanView plan, Style style) {
        this.plan = plan;
        this.style = style;
    }

    public static String render(PlanView plan, Goal goal, Style style) {
        PlanReport report = new PlanReport(plan, style);
        if (!plan.drift().isEmpty()) {
            report.drift(goal);
        }
        if (!plan.changes().any()) {
            report.nothing(goal);
        } else if (!plan.resources().isEmpty()) {
            report.actions();
        }
        if (!plan.outputs().isEmpty()) {
            report.outputs();
        }
        return report.text.toString().stripTrailing() + "\n";
    }

    private void drift(Goal goal) {
        line(style.bold(style.cyan("Note:")) + " " + style.bold("Objects have changed outside of Slipway") + "\n");
        InstanceGroup.fold(plan.drift()).forEach(group -> entry(group, Heading.drifted(group, style)));
        if (goal == Goal.REFRESH) {
            line("This is a refresh-only plan. Applying it records these changes in the state, and undoes none.\n");
        } else if (plan.changes().any()) {
            line("The plan below may undo these changes, or respond to them.\n");
        } else {
            line("To record these changes in the state: slipway apply -refresh-only\n");
        }
    }

    private void nothing(Goal goal) {
        line(style.bold(style.green("No changes.")) + " "
                + switch (goal) {
                    case CONVERGE -> "Your infrastructure matches the configuration.";
                    case DESTROY -> "No objects need to be destroyed.";
                    case REFRESH -> "Your infrastructure still matches the configuration.";
                });
    }

    private void actions() {
        Set<Symbol> used = EnumSet.noneOf(Symbol.class);
        plan.resources().forEach(change -> used.add(Symbol.of(change)));
        used.remove(Symbol.NONE);
        if (!used.isEmpty()) {
            line("Resource actions are indicated with the following symbols:");
            used.forEach(symbol -> line(symbol.margin(style) + symbol.meaning()));
            line("");
        }
        line("Slipway will perform the following actions:\n");
        InstanceGroup.fold(plan.resources()).forEach(group -> entry(group, Heading.planned(group, style)));
        ChangeCounts counts = plan.changes();
        line(style.bold("Plan:") + " " + (counts.imports() == 0 ? "" : counts.imports() + " to import, ")
                + counts.add() + " to add, " + counts.change() + " to change, " + counts.destroy() + " to destroy"
                + (counts.forget() == 0 ? "" : ", " + counts.forget() + " to forget")
                + (counts.resume() == 0 ? "" : ", " + counts.resume() + " to resume") + ".\n");
    }

    private void outputs() {
        line("Changes to Outputs:");
        Rows.of(plan.outputs()).forEach(row -> line(row.render(style)));
        if (plan.resources().isEmpty()) {
            line("\nApplying this plan saves these output values in the state, and changes no real infrastructure.");
        }
    }

    private void entry(InstanceGroup group, List<String> heading) {
        Entry.lines(group, heading, style).forEach(this::line);
        line("");
    }

    private void line(String line) {
        text.append(line).append('\n');
    }
}
