package dev.slipway.configuration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.configuration.evaluation.Rehearsal;
import dev.slipway.configuration.files.MemoryTree;
import dev.slipway.configuration.files.Workspace;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as different editors save them. */
class SavedFormsTest {
    private static final Map<String, String> FILES = Map.of(
            "main.tf",
            """
            # The fleet
            variable "name" { default = "unset" }
            variable "port" { default = 0 }
            output "address" { value = "${var.name}:${var.port}" }
            """,
            "terraform.tfvars",
            "# Production\nname = \"café\"\n",
            "terraform.tfvars.json",
            "{\n\"port\": 22\n}\n");

    @ParameterizedTest
    @ValueSource(strings = {"main.tf", "terraform.tfvars", "terraform.tfvars.json"})
    void aFileFromWindowsMeansTheSame(String name) {
        Workspace workspace = saved(name, text -> "\uFEFF" + text.strip().replace("\n", "\r\n"));

        assertThat(Walk.of(workspace, Map.of(), Walk.PLANNING).output("address").asString())
                .isEqualTo("café:22");
    }

    @ParameterizedTest
    @ValueSource(strings = {"main.tf", "terraform.tfvars"})
    void carriageReturnsDoNotTurnAFileIntoOneComment(String name) {
        Workspace workspace = saved(name, text -> text.replace('\n', '\r'));

        assertThat(Rehearsal.beforeRun(workspace, Limits.DEFAULT, Map.of(), Walk.PLANNED)
                        .diagnostics())
                .singleElement()
                .asString()
                .contains(name + ":1", "carriage return");
    }

    private static Workspace saved(String name, UnaryOperator<String> editor) {
        Map<String, String> files = new HashMap<>(FILES);
        files.put(name, editor.apply(files.get(name)));
        return Walk.workspace(new MemoryTree(files));
    }
}
