package dev.slipway.systemtests;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.systemtests.harness.Build;
import dev.slipway.systemtests.harness.Cli;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Outcome;
import dev.slipway.systemtests.harness.Program;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** A configuration that OpenTofu has applied moves to Slipway, and back. */
@SystemTest
@EnabledIfEnvironmentVariable(named = "TOFU_PLUGIN_DIR", matches = ".+")
final class MovingTest {
    private static final Path CONFIGURATION =
            Build.ROOT.resolve("system-tests/src/test/resources/configurations/moving");

    @Test
    void neitherFindsAnythingToChangeInTheOthersState(Lab lab, LocalInstance server) throws IOException {
        Path directory = lab.directory();
        Files.createDirectory(directory.resolve("site"));
        for (String file : List.of("main.tf", "site/main.tf")) {
            Files.copy(CONFIGURATION.resolve(file), directory.resolve(file));
        }
        Path state = directory.resolve("terraform.tfstate");
        Cli slipway = server.cli().in(directory);
        tofu(directory, "init", "-plugin-dir=" + System.getenv("TOFU_PLUGIN_DIR"))
                .succeeded();
        tofu(directory, "apply", "-auto-approve").succeeded();

        // As PowerShell saves what "tofu state pull" prints.
        Files.writeString(
                directory.resolve("pulled.json"),
                "\uFEFF" + Files.readString(state).replace("\n", "\r\n"),
                UTF_16LE);
        assertThat(slipway.run("state", "push", "pulled.json").succeeded().out())
                .contains("8 objects adopted");
        assertThat(directory.resolve(".slipway/stack")).exists();
        slipway.run("plan", "-detailed-exitcode").succeeded();
        assertThat(slipway.run("state", "list").succeeded().out().lines())
                .containsExactlyElementsOf(tofu(directory, "state", "list")
                        .succeeded()
                        .out()
                        .lines()
                        .filter(line -> !line.startsWith("data."))
                        .toList());
        assertThat(slipway.run("state", "show", "terraform_data.settings")
                        .succeeded()
                        .out())
                .contains("\"guest\"", "(sensitive value)")
                .doesNotContain("correct-horse");

        assertThat(slipway.run("apply", "-auto-approve", "-var", "release=2")
                        .succeeded()
                        .out())
                .contains("5 added, 1 changed, 4 destroyed");
        assertThat(slipway.run("state", "push", "terraform.tfstate").exited(1).err())
                .contains("newer", "-force");
        Files.writeString(state, slipway.run("state", "pull").succeeded().out());
        tofu(directory, "plan", "-detailed-exitcode", "-var", "release=2").succeeded();
        tofu(directory, "plan", "-detailed-exitcode", "-refresh=false", "-var", "release=2")
                .succeeded();

        tofu(directory, "apply", "-auto-approve", "-var", "release=3").succeeded();
        slipway.run("state", "push", "terraform.tfstate").succeeded();
        slipway.run("plan", "-detailed-exitcode", "-var", "release=3").succeeded();
    }

    private static Outcome tofu(Path directory, String command, String... arguments) throws IOException {
        List<String> words =
                Stream.concat(Stream.of("tofu", command), Stream.of(arguments)).toList();
        return Program.run(words, Map.of("CHECKPOINT_DISABLE", "1", "TF_CLI_ARGS", "-no-color"), directory);
    }
}
