package dev.slipway.cli.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.cli.shell.Style;
import dev.slipway.cli.testing.Plans;
import dev.slipway.contracts.api.ChangeAction;
import dev.slipway.contracts.api.DiffLine;
import dev.slipway.contracts.api.PlanView.AttributeChange;
import dev.slipway.contracts.api.PlanView.PlannedProvisioner;
import dev.slipway.contracts.api.PlanView.ResourceChange;
import dev.slipway.contracts.planning.RunOptions.Goal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What Slipway adds to Terraform's layout. The system tests compare the rest with OpenTofu's output. */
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
    void foldsAcrossModuleInstancesAndOverAMapsEntries() {
        assertThat(render(triggered("module.site[\"a].\\\"\"]", "1"), triggered("module.site[\"b\"]", "2")))
                .contains("""
                  # 2 instances of module.site.terraform_data.web will be created
                  + resource "terraform_data" "web" {
                      + triggers = {
                          + "host" = (listed below)
                        }
                    }
                    + module.site["a].\\""].terraform_data.web  triggers["host"] = 1
                    + module.site["b"].terraform_data.web      triggers["host"] = 2
                """);
    }

    @Test
    void foldsOverAFewElementsOfANestedList() {
        assertThat(render(listed(0, 1), listed(1, 1))).contains("""
                      + input = {
                          + ports = [
                              + (listed below)
                            ]
                        }
                    }
                    + terraform_data.web[0]  input.ports[*] = 0
                    + terraform_data.web[1]  input.ports[*] = 1
                """);
        assertThat(render(listed(0, 11), listed(1, 11))).contains("web[0] will be created", "web[1] will be created");
    }

    @Test
    void identicalInstancesAreListedAsRanges() {
        List<ResourceChange> changes = IntStream.range(0, 10_000)
                .filter(index -> index != 2)
                .mapToObj(index -> Plans.change("terraform_data.web[" + index + "]", ChangeAction.CREATE))
                .toList();

        assertThat(PlanReport.render(Plans.of(changes), Goal.CONVERGE, Style.PLAIN))
                .contains("""
                    }
                    + terraform_data.web[0]
                    + terraform_data.web[1]
                    + terraform_data.web[3] to [9999]

                Plan: 9999 to add
                """.stripTrailing());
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
        String plan = render(Plans.change(
                "terraform_data.web",
                ChangeAction.REPLACE,
                new AttributeChange("input", "1", "1", false, List.of()),
                new AttributeChange("triggers_replace", "1", "2", true, List.of())));

        assertThat(plan)
                .contains("~ triggers_replace = 1 -> 2 # forces replacement", "(1 unchanged attribute hidden)")
                .doesNotContain("input");
    }

    @Test
    void saysWhereAndWhetherEachProvisionerRuns() {
        List<PlannedProvisioner> provisioners = List.of(
                new PlannedProvisioner("remote-exec", "old", "main.tf", 1, true, null),
                new PlannedProvisioner("file", "new", "main.tf", 2, false, "it has finished"),
                new PlannedProvisioner("remote-exec", null, "main.tf", 3, false, null),
                new PlannedProvisioner("local-exec", null, "main.tf", 4, false, null));

        assertThat(render(Plans.change("terraform_data.web", ChangeAction.RESUME, List.of(), provisioners)))
                .endsWith("""
                  # terraform_data.web will be resumed
                  > resource "terraform_data" "web" {
                        provisioner "remote-exec" on old, at destroy time # main.tf:1
                        provisioner "file"        on new: skipped, because it has finished # main.tf:2
                        provisioner "remote-exec" on (known after apply) # main.tf:3
                        provisioner "local-exec"  locally # main.tf:4
                    }

                Plan: 0 to add, 0 to change, 0 to destroy, 1 to resume.
                """);
    }

    @Test
    void aValueCannotActOnTheTerminal() {
        assertThat(render(created(0, "a\u001b[2J"), created(1, "b\u001b[2J"))).doesNotContain("\u001b");
    }

    @Test
    void saysSoWhenNothingChanges() {
        assertThat(render()).startsWith("No changes. Your infrastructure");
        assertThat(PlanReport.render(Plans.of(), Goal.DESTROY, Style.PLAIN)).startsWith("No changes. No objects");
    }

    private static ResourceChange created(int index, String input) {
        return Plans.change(
                "terraform_data.web[" + index + "]",
                ChangeAction.CREATE,
                List.of(new AttributeChange("input", null, input, false, List.of())),
                List.of(new PlannedProvisioner("file", "host" + index, "main.tf", 4, false, null)));
    }

    private static ResourceChange listed(int index, int elements) {
        List<DiffLine> diff = new ArrayList<>();
        diff.add(new DiffLine(0, ChangeAction.CREATE, "{"));
        diff.add(new DiffLine(1, ChangeAction.CREATE, "ports = ["));
        diff.addAll(Collections.nCopies(elements, new DiffLine(2, ChangeAction.CREATE, index + ",")));
        diff.add(new DiffLine(1, ChangeAction.NONE, "]"));
        diff.add(new DiffLine(0, ChangeAction.NONE, "}"));
        return Plans.change(
                "terraform_data.web[" + index + "]",
                ChangeAction.CREATE,
                new AttributeChange("input", null, "{ ports = [" + index + "] }", false, diff));
    }

    private static ResourceChange triggered(String module, String host) {
        List<DiffLine> diff = List.of(
                new DiffLine(0, ChangeAction.CREATE, "{"),
                new DiffLine(1, ChangeAction.CREATE, "\"host\" = " + host),
                new DiffLine(0, ChangeAction.NONE, "}"));
        return Plans.change(
                module + ".terraform_data.web",
                ChangeAction.CREATE,
                new AttributeChange("triggers", null, "{ host = " + host + " }", false, diff));
    }

    private static String render(ResourceChange... changes) {
        return PlanReport.render(Plans.of(changes), Goal.CONVERGE, Style.PLAIN);
    }
}
