package dev.slipway.configuration;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.InstanceKey;
import dev.slipway.configuration.evaluation.Phase;
import dev.slipway.configuration.evaluation.Rehearsal;
import dev.slipway.configuration.evaluation.Trigger;
import dev.slipway.configuration.files.Workspace;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.provisioners.Action;
import dev.slipway.configuration.provisioners.Connection;
import dev.slipway.configuration.provisioners.Provisioner;
import dev.slipway.configuration.refactoring.Removal;
import dev.slipway.configuration.variables.CommandLineVariables;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.value.Text;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueJson;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Takes each {@link Case} the way of a run: the CLI's variables, the rehearsal, the plan, and the apply. */
class CasesTest {
    @ParameterizedTest
    @MethodSource("dev.slipway.configuration.Case#all")
    void behavesAsWritten(Case example) {
        Workspace workspace = example.workspace();
        Configuration.Loaded loaded = Configuration.load(workspace, Limits.DEFAULT);
        CommandLineVariables.Result gathered = gather(example, loaded.configuration(), workspace);
        Map<String, Value> sent = ValueJson.decode(ValueJson.encode(Value.object(gathered.values())))
                .attributes();
        Problems problems = new Problems();
        problems.addAll(gathered.diagnostics());
        if (!problems.hasErrors()) {
            problems.addAll(Rehearsal.beforeRun(workspace, Limits.DEFAULT, sent, Walk.PLANNED)
                    .diagnostics());
        }
        Optional<Walk> plan = walk(workspace, sent, Walk.PLANNING, problems);
        Optional<Walk> apply = walk(workspace, sent, Walk.APPLYING, problems);
        apply.ifPresent(walk -> problems.addAll(walk.evaluation.warnings()));

        checkProblems(example, problems.toList());
        if (!example.fails()) {
            checkApply(example, apply.orElseThrow());
            checkLifeCycle(example, loaded.configuration(), plan.orElseThrow());
        }
    }

    private static Optional<Walk> walk(
            Workspace workspace, Map<String, Value> variables, Phase phase, Problems problems) {
        return problems.hasErrors() ? Optional.empty() : problems.attempt(() -> Walk.of(workspace, variables, phase));
    }

    private static CommandLineVariables.Result gather(Case example, Configuration configuration, Workspace workspace) {
        CommandLineVariables variables =
                new CommandLineVariables(configuration, workspace, example.pairs("environment"));
        for (String option : example.lines("options")) {
            String value = option.substring(option.indexOf('=') + 1);
            if (option.startsWith("-var-file=")) {
                variables.addFile(value, workspace.tree().read(value));
            } else {
                variables.addOption(value);
            }
        }
        return variables.result();
    }

    private static void checkProblems(Case example, List<Diagnostic> found) {
        List<String> expected = example.lines("problems");
        assertThat(found).hasSameSizeAs(expected);
        for (int index = 0; index < found.size(); index++) {
            Diagnostic diagnostic = found.get(index);
            SourceRange range = diagnostic.range();
            String[] placeAndText = expected.get(index).split(": ", 2);
            assertThat(diagnostic.severity().name().toLowerCase(Locale.ROOT)
                            + (range == null ? "" : " " + range.file() + ":" + range.line()))
                    .as(diagnostic.toString())
                    .isEqualTo(placeAndText[0]);
            assertThat(diagnostic.toString()).contains(placeAndText[1]);
        }
        example.lines("hidden").forEach(secret -> assertThat(found.toString()).doesNotContain(secret));
    }

    private static void checkApply(Case example, Walk walk) {
        assertThat(ValueJson.encode(Value.object(walk.outputs).unmarkDeep()))
                .isEqualTo(ValueJson.encode(example.outputs()));
        assertThat(walk.outputs.keySet().stream()
                        .filter(name -> walk.output(name).isSensitive()))
                .containsExactlyElementsOf(example.lines("sensitive"));
        assertThat(walk.provisioners.stream().map(CasesTest::describe))
                .containsExactlyElementsOf(example.lines("provisioners"));
        assertThat(walk.teardown.stream().map(CasesTest::describe))
                .containsExactlyElementsOf(example.lines("teardown"));
        if (example.has("instances")) {
            assertThat(walk.instances).isEqualTo(example.lines("instances"));
        }
        if (example.has("masked")) {
            assertThat(walk.secrets.getLast().all()).containsExactlyInAnyOrderElementsOf(example.lines("masked"));
        }
    }

    private static void checkLifeCycle(Case example, Configuration configuration, Walk plan) {
        assertThat(plan.imports.entrySet().stream()
                        .map(entry -> entry.getKey() + "=" + entry.getValue().id()))
                .containsExactlyElementsOf(example.lines("imports"));
        if (example.has("triggers")) {
            assertThat(plan.triggers.stream().map(CasesTest::describeTrigger))
                    .containsExactlyElementsOf(example.lines("triggers"));
        }
        Value self = Value.object(Map.of("input", Value.of("stored.invalid")));
        checkAnswers(
                example,
                "providers",
                address ->
                        configuration.resource(address.resource()).orElseThrow().provider());
        checkAnswers(
                example,
                "moves",
                address -> configuration.moves().destination(address).toString());
        checkAnswers(
                example,
                "removals",
                address -> configuration.removal(address).map(Removal::destroy).orElse(true) ? "delete" : "forget");
        checkAnswers(
                example,
                "stored",
                address -> plan.evaluation
                        .destroyProvisioners(address, self)
                        .map(provisioners -> provisioners.stream()
                                .map(CasesTest::describe)
                                .toList()
                                .toString())
                        .orElse("as stored"));
    }

    private static void checkAnswers(Case example, String section, Function<InstanceAddress, String> answer) {
        example.pairs(section)
                .forEach((address, expected) -> assertThat(answer.apply(InstanceAddress.parse(address)))
                        .as(address)
                        .isEqualTo(expected));
    }

    private static String describeTrigger(Trigger trigger) {
        InstanceKey key = trigger.key();
        return (key == null ? "all of " : "")
                + trigger.resource().instance(trigger.module(), requireNonNullElse(key, InstanceKey.NONE))
                + trigger.path().stream().map(step -> " " + step).collect(Collectors.joining());
    }

    private static String describe(Provisioner provisioner) {
        Connection connection = provisioner.connection();
        String action = switch (provisioner.action()) {
            case Action.RunInline inline -> "run " + Text.quote(inline.text());
            case Action.RunFiles files -> "run " + files.paths() + (files.live() ? " live" : "");
            case Action.Reboot reboot -> "reboot";
            case Action.RunService service -> "service " + service.name();
            case Action.RunLocal local ->
                "run " + local.interpreter() + " " + Text.quote(local.command()) + " in " + local.workingDir()
                        + " with " + local.environment() + (local.quiet() ? " quietly" : "");
            case Action.UploadContent upload -> "write " + Text.quote(upload.content()) + " to " + upload.destination();
            case Action.UploadSource upload ->
                "copy [" + upload.path() + "]" + (upload.contentsOnly() ? " contents" : " as " + upload.name()) + " to "
                        + upload.destination() + (upload.live() ? " live" : "");
        };
        return (connection == null ? "local" : connection.user() + "@" + connection.host() + ":" + connection.port())
                + " " + action
                + (provisioner.manner().timeout().equals(Duration.ofHours(12))
                        ? ""
                        : " within " + provisioner.manner().timeout())
                + (provisioner.continueOnFailure() ? " or continue" : "");
    }
}
