package dev.slipway.configuration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueJson;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Checks the cases' expectations against the {@code tofu} on the path. */
@EnabledIfEnvironmentVariable(named = "TOFU_PLUGIN_DIR", matches = ".+")
class OpenTofuAgreementTest {
    private static final Pattern NEEDS_INIT =
            Pattern.compile("module\"? *[\":]|null_|local_|\"null\"|hashicorp/|backend \"local\"");

    static Stream<Case> shared() throws IOException, URISyntaxException {
        return Case.all().stream().filter(example -> !example.has("differs"));
    }

    @ParameterizedTest
    @MethodSource("shared")
    void agrees(Case example, @TempDir Path home) throws IOException, InterruptedException {
        TofuProject project = new TofuProject(example, home);
        if (mentions(example, NEEDS_INIT) && !wouldDownload(example)) {
            TofuProject.Outcome init =
                    project.run(List.of("init", "-no-color", "-plugin-dir=" + System.getenv("TOFU_PLUGIN_DIR")));
            if (init.status() != 0) {
                assertThat(example.fails()).as(init.errors()).isTrue();
                return;
            }
        }
        if (example.has("moves") || example.has("removals")) {
            checkStoredInstances(example, project);
            return;
        }
        // The cases' hosts do not exist, so provisioners are only planned.
        boolean planOnly = mentions(example, Pattern.compile("provisioner"));
        List<String> arguments = new ArrayList<>(planOnly ? List.of("plan") : List.of("apply", "-auto-approve"));
        arguments.addAll(List.of("-input=false", "-no-color"));
        arguments.addAll(example.lines("options"));

        TofuProject.Outcome outcome = project.run(arguments);

        assertThat(outcome.status()).as(outcome.errors()).isEqualTo(example.fails() ? 1 : 0);
        if (!example.fails() && !planOnly) {
            checkState(
                    example, project.state().orElseGet(() -> ValueJson.decode("{\"outputs\": {}, \"resources\": []}")));
        }
    }

    private static boolean mentions(Case example, Pattern pattern) {
        return example.files().values().stream().anyMatch(pattern.asPredicate());
    }

    /** Such a case is run as it is, with the downloads that it brings. */
    private static boolean wouldDownload(Case example) {
        return example.has(".terraform/modules/modules.json")
                || Configuration.load(example.workspace(), Limits.DEFAULT).diagnostics().stream()
                        .map(Diagnostic::summary)
                        .anyMatch(Set.of("Module not downloaded", "Invalid module source")::contains);
    }

    private static void checkState(Case example, Value state) {
        Map<String, Value> outputs = new HashMap<>();
        at(state, "outputs").attributes().forEach((name, output) -> outputs.put(name, at(output, "value")));
        assertThat(ValueJson.encode(Value.object(outputs))).isEqualTo(ValueJson.encode(example.outputs()));

        Map<String, String> providers = new HashMap<>();
        for (Value resource : at(state, "resources").elements()) {
            String module = resource.attribute("module")
                    .map(path -> path.asString() + ".")
                    .orElse("");
            providers.put(
                    module + at(resource, "type").asString() + "."
                            + at(resource, "name").asString(),
                    at(resource, "provider").asString().replace("opentofu.org", "terraform.io"));
        }
        assertThat(providers).containsAllEntriesOf(example.pairs("providers"));
    }

    private static void checkStoredInstances(Case example, TofuProject project)
            throws IOException, InterruptedException {
        boolean moves = example.has("moves");
        Map<String, String> expected = example.pairs(moves ? "moves" : "removals");
        project.store(expected.keySet());

        TofuProject.Outcome plan = project.run(List.of("plan", "-input=false", "-json"));

        assertThat(plan.status()).as(plan.output()).isZero();
        Map<String, String> found = new HashMap<>();
        plan.output()
                .lines()
                .map(ValueJson::decode)
                .filter(event -> at(event, "type").asString().equals("planned_change"))
                .forEach(event -> {
                    Value change = at(event, "change");
                    Value resource = at(change, "resource");
                    String action = at(change, "action").asString();
                    found.put(
                            at(change.attribute("previous_resource").orElse(resource), "addr")
                                    .asString(),
                            moves ? at(resource, "addr").asString() : action.replace("remove", "forget"));
                });
        assertThat(found).containsAllEntriesOf(expected);
    }

    private static Value at(Value object, String name) {
        return object.attribute(name).orElseThrow();
    }
}
