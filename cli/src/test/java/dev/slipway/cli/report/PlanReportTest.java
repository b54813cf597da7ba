package dev.slipway.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.cli.shell.Style;
import dev.slipway.contracts.api.Action;
import dev.slipway.contracts.api.ChangeAction;
import dev.slipway.contracts.api.ChangeCounts;
import dev.slipway.contracts.api.PlanView;
import java.util.List;
import org.junit.jupiter.api.Test;

class PlanReportTest {
    @Test
    void foldsLikeInstancesAndListsWhatDiffers() {
        assertThat(render(created(0, "\"a\""), created(1, "\"b\""))).contains("""
                  # 2 instances of terraform_data.web will be created
                  + resource "terraform_data" "web" {
                      + input = (listed below)

                        provisioner "file" on each host below # main.tf:4
                    }
                    + terraform_data.web[0]  on host0  input = "a"
                    + terraform_data.web[1]  on host1  input = "b"
                """);
    }

    @Test
    void doesNotFoldAwayALongValueThatDiffers() {
        String first = "a".repeat(100);
        String second = "b".repeat(100);

        assertThat(render(created(0, first), created(1, second)))
                .containsSubsequence("web[0] will be created", first, "web[1] will be created", second);
    }

    @Test
    void showsWhatForcesAReplacementAndHidesWhatStays() {
        String plan = render(change(
                0,
                ChangeAction.REPLACE,
                new PlanView.AttributeChange("input", "1", "1", false),
                new PlanView.AttributeChange("triggers_replace", "1", "2", true)));

        assertThat(plan)
                .contains(
                        "must be replaced",
                        "-/+ resource",
                        "~ triggers_replace = 1 -> 2 # forces replacement",
                        "(1 unchanged attribute hidden)")
                .doesNotContain("input");
    }

    @Test
    void aSensitiveValueIsShownSinceItMayHaveChanged() {
        String masked = "(sensitive value)";

        assertThat(render(change(0, ChangeAction.UPDATE, new PlanView.AttributeChange("input", masked, masked, false))))
                .contains("input = " + masked);
    }

    @Test
    void saysSoWhenNothingChanges() {
        PlanView empty = new PlanView(new ChangeCounts(0, 0, 0, 0), List.of(), List.of(), List.of(), List.of());

        assertThat(PlanReport.render(empty, Action.APPLY, Style.PLAIN)).startsWith("No changes. Your infrastructure");
        assertThat(PlanReport.render(empty, Action.DESTROY, Style.PLAIN)).startsWith("No changes. No objects");
    }

    private static PlanView.ResourceChange created(int index, String input) {
        return change(index, ChangeAction.CREATE, new PlanView.AttributeChange("input", null, input, false));
    }

    private static PlanView.ResourceChange change(
            int index, ChangeAction action, PlanView.AttributeChange... attributes) {
        return new PlanView.ResourceChange(
                "terraform_data.web[" + index + "]",
                null,
                "terraform_data",
                "web",
                action,
                null,
                null,
                false,
                null,
                null,
                List.of(attributes),
                List.of(new PlanView.PlannedProvisioner("file", "host" + index, "main.tf", 4, false, null)));
    }

    private static String render(PlanView.ResourceChange... changes) {
        return PlanReport.render(
                new PlanView(
                        new ChangeCounts(changes.length, 0, 0, 0), List.of(changes), List.of(), List.of(), List.of()),
                Action.APPLY,
                Style.PLAIN);
    }
}
