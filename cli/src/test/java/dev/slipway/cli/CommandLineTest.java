package dev.slipway.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.cli.testing.Plans;
import dev.slipway.cli.testing.Runs;
import dev.slipway.cli.testing.ScriptedServer;
import dev.slipway.cli.testing.TestShell;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.ChangeAction;
import dev.slipway.contracts.api.Page;
import dev.slipway.contracts.api.RunEvent;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.RunView;
import dev.slipway.contracts.api.StackView;
import dev.slipway.contracts.api.StepCounts;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.api.StepView;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole commands, against a server that gives set answers. */
@Timeout(120)
class CommandLineTest {
    private static final String SUBMIT = "POST /v1/stacks/web/runs";
    private static final String EVENTS = "GET /v1/runs/r1/events";
    private static final String APPROVE = "POST /v1/runs/r1/approve";
    private static final String CANCEL = "POST /v1/runs/r1/cancel";

    @TempDir
    Path directory;

    private final ScriptedServer server = new ScriptedServer();
    private TestShell shell;

    @BeforeEach
    void create() throws IOException {
        Files.writeString(directory.resolve("main.tf"), "variable \"v\" { default = \"\" }\n");
        shell = new TestShell(directory)
                .with("SLIPWAY_ADDR", server.address())
                .with("SLIPWAY_TOKEN", "token")
                .with("SLIPWAY_STACK", "web");
        server.on(SUBMIT, ScriptedServer.json(Runs.run(RunStatus.QUEUED)));
        server.on("GET /v1/runs/r1/plan", ScriptedServer.json(Plans.of(Plans.change("a.b", ChangeAction.CREATE))));
        server.on(
                EVENTS,
                ScriptedServer.text(200, statuses(1, RunStatus.QUEUED, RunStatus.APPLYING, RunStatus.SUCCEEDED)));
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            apply -target x                 | "x" is not an address
            apply -target=a.b[c]            | removing a key's quotes
            apply --replace=module.x        | "module.x" is not an address
            apply -replace=data.a.b         | a data source cannot be replaced
            destroy -replace=a.b            | cannot be used in a destroy
            plan -refresh-only -replace=a.b | cannot be used with -refresh-only
            plan -refresh-only -destroy     | cannot both
            plan -refresh-only -refresh=false | nothing to do
            plan -lock-timeout=5            | takes a duration
            plan -lock-timeout=5s -detach   | Use one of them
            apply tfplan                    | no saved plan file
            apply main.tf                   | Give the directory
            -chdir=a plan                   | Give the directory last
            refresh                         | apply -refresh-only
            plan -batch-size 2              | -batch-size is not supported
            destroy -max-failures 2         | -max-failures is not supported
            resume -destroy                 | takes none of
            aply                            | Did you mean "apply"?
            apply -auto-aprove              | Did you mean "-auto-approve"?
            plan -out=file                  | The server keeps the plan
            apply a b                       | 1 argument too many
            apply -var                      | '-var'
            apply -json                     | no way to ask for approval
            apply -input=false              | no way to ask for approval
            plan -parallelism 0             | at least 1
            plan -detach -detailed-exitcode | Use one of them
            plan missing                    | it does not exist
            plan -var-file missing          | it does not exist
            plan -var w=1                   | undeclared variable "w"
            output -raw                     | needs the name
            """)
    void refusesBeforeAnythingIsSent(String command, String message) {
        assertThat(run(command)).isOne();
        assertThat(shell.err()).startsWith("Error: ").contains(message).doesNotContain("Exception");
        assertThat(shell.out()).isEmpty();
        assertThat(server.seen(SUBMIT)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-var v=--x -parallelism 7",
                "--var=v=--x --parallelism=7",
                "--var v=a -var=v=--x . --parallelism 7"
            })
    void takesEveryFormOfAFlag(String flags) {
        assertThat(run("apply -detach " + flags)).isZero();
        assertThat(shell.out()).isEqualTo("r1\n");
        assertThat(server.seen(SUBMIT).getFirst().body())
                .contains("\"variables\":{\"v\":\"--x\"}", "\"parallelism\":7", "\"auto_approve\":false");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            plan -target=a.b -target module.c | "targets":["a.b","module.c"]
            apply -replace=a.b["c"]           | "replace":["a.b[\\"c\\"]"]
            plan -refresh=false               | "refresh":false
            apply -refresh-only               | "refresh_only":true
            plan -destroy                     | "destroy":true
            apply -destroy                    | "action":"destroy"
            plan -input=false -lock=true      | "action":"plan"
            """)
    void aFlagReachesTheServer(String command, String field) {
        assertThat(run(command + " -detach")).isZero();
        assertThat(server.seen(SUBMIT).getFirst().body()).contains(field);
    }

    @Test
    void resumeTakesTheLastRunThatAppliedAndLeavesItsVariablesToTheServer() throws IOException {
        Files.writeString(directory.resolve("main.tf"), """
                variable "required" {}
                variable "key" { default = "absent" }
                variable "v" {}
                output "o" { value = file(var.key) }
                """);
        String resume = "POST /v1/runs/r1/resume";
        server.on(resume, ScriptedServer.json(Runs.run(RunStatus.QUEUED)));
        server.on(
                "GET /v1/stacks/web/runs",
                runs(RunStatus.AWAITING_APPROVAL, RunStatus.FAILED, RunStatus.SUCCEEDED),
                runs(RunStatus.SUCCEEDED, RunStatus.FAILED));

        assertThat(run("resume -detach -rerun-interrupted -var v=1")).isZero();
        assertThat(server.seen(resume).getFirst().body())
                .contains("\"variables\":{\"v\":\"1\"}", "\"rerun_interrupted\":true")
                .doesNotContain("\"action\"", "\"targets\"", "\"refresh\"");

        assertThat(run("resume -detach")).isOne();
        assertThat(shell.err()).contains("nothing to resume");
    }

    @Test
    void aMissingFileOrVariableDoesNotStopADestroy() throws IOException {
        Files.writeString(directory.resolve("main.tf"), "variable \"v\" {}\noutput \"o\" { value = file(\"gone\") }\n");

        assertThat(run("destroy -detach")).isZero();
        assertThat(run("apply -detach")).isOne();
    }

    @Test
    void compactWarningsTakeALineEach() throws IOException {
        Files.writeString(directory.resolve("terraform.tfvars"), "w = 1\n");

        assertThat(run("plan -compact-warnings -lock=false -detach")).isZero();
        assertThat(shell.err()).hasLineCount(2).contains("(terraform.tfvars:1)", "-lock=false has no effect");
    }

    @Test
    void aLockTimeoutGivesUpARunThatWaitsForAnother() {
        server.on("GET /v1/stacks/web", ScriptedServer.json(new StackView("web", 1, 1, "r0", Runs.START)));
        server.on("GET /v1/runs/r1", ScriptedServer.json(Runs.run(RunStatus.QUEUED)));
        server.on(CANCEL, ScriptedServer.json(Runs.run(RunStatus.CANCELLED)));
        server.on(EVENTS, server.pausing(statuses(1, RunStatus.QUEUED), CANCEL, statuses(2, RunStatus.CANCELLED)));

        assertThat(run("apply -auto-approve -lock-timeout=10ms")).isOne();
        assertThat(shell.err()).contains("r0 still has the stack", "Run r1 was cancelled");
    }

    @Test
    void aRemoteServerNeedsAStackAndIsNotToldTheEnvironment() {
        assertThat(run("plan -detach")).isZero();
        assertThat(server.seen(SUBMIT).getFirst().body()).contains("\"environment\":{}");
        assertThat(server.seen(SUBMIT).getFirst().header("Authorization")).isEqualTo("Bearer token");

        shell.with("SLIPWAY_STACK", "");
        assertThat(run("plan")).isOne();
        assertThat(shell.err()).contains("No stack is named");
    }

    @Test
    void changesGiveExitCodeTwoOnlyOnRequest() {
        assertThat(run("plan")).isZero();
        assertThat(run("plan -detailed-exitcode")).isEqualTo(2);
    }

    @Test
    void yesApproves() {
        awaitApproval(APPROVE, RunStatus.SUCCEEDED);
        shell.typing("yes\n");

        assertThat(run("apply")).isZero();
        assertThat(shell.out()).containsSubsequence("Plan: 1 to add", "Apply complete!");
        assertThat(server.seen(CANCEL)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "y\n", "no\nyes\n"})
    void anythingElseCancels(String input) {
        awaitApproval(CANCEL, RunStatus.CANCELLED);
        shell.typing(input);

        assertThat(run("apply")).isOne();
        assertThat(shell.err()).contains("Run r1 was cancelled");
        assertThat(server.seen(APPROVE)).isEmpty();
    }

    @Test
    void aFailureEndsWithItsDetailsAndCiGetsPlainLines() {
        StepView step = Runs.failed("web1", 7, "no space");
        RunView failed = Runs.run(RunStatus.FAILED, StepCounts.NONE.plus(StepStatus.FAILED, 1));
        server.on(EVENTS, ScriptedServer.text(200, ScriptedServer.events(1, Runs.changed(step), Runs.changed(failed))));
        server.on("GET /v1/runs/r1/steps", ScriptedServer.json(new Page<>(List.of(step), null)));
        shell.onTerminal().with("CI", "true");

        assertThat(run("apply -auto-approve -no-color")).isOne();
        assertThat(shell.err())
                .containsSubsequence(
                        "[1/1]",
                        "host:        web1",
                        "main.tf:12",
                        "exit status: 7",
                        "| no space",
                        "Run r1 failed",
                        "slipway resume",
                        "would instead")
                .doesNotContain("\u001b");
    }

    @Test
    void jsonIsOneEventALineWithThePlanBeforeItIsApplied() {
        assertThat(run("apply -auto-approve -json")).isZero();
        assertThat(shell.out()
                        .lines()
                        .map(line -> Json.read(line, JsonNode.class).get("type").asText()))
                .containsExactly("run", "plan", "run", "run");
    }

    @Test
    void aQueuedRunNamesTheOneThatItWaitsFor() {
        server.on("GET /v1/stacks/web", ScriptedServer.json(new StackView("web", 1, 1, "r0", Runs.START)));
        server.on("GET /v1/runs/r1", ScriptedServer.json(Runs.run(RunStatus.QUEUED)));

        assertThat(run("apply -auto-approve")).isZero();
        assertThat(shell.err()).contains("Waiting for r0");
    }

    @Test
    void destroyingAStackThatNeverWasWarns() {
        assertThat(run("destroy -auto-approve -detach")).isZero();
        assertThat(shell.err()).contains("the stack web is new");
    }

    @Test
    void followedLogsAreWholeLines() {
        server.on(
                EVENTS,
                ScriptedServer.text(
                        200,
                        ScriptedServer.events(
                                1,
                                Runs.output("a", "o"),
                                Runs.output("b", "two\n"),
                                Runs.output("a", "ne\u001b[2J"),
                                Runs.changed(Runs.run(RunStatus.FAILED)))));
        shell.onTerminal();

        assertThat(run("logs -follow r1")).isZero();
        assertThat(shell.out()).isEqualTo("app.b: two\napp.a: one\n");
    }

    @Test
    void theLogsOfAnUnfinishedRunEndWithWhatIsStoredAndNotWithALostConnection() {
        server.on(
                "GET /v1/runs/r1/events",
                ScriptedServer.cutAfter(
                        ScriptedServer.events(1, new RunEvent.Output(1, Instant.EPOCH, "a", "app.a", "one"))),
                ScriptedServer.text(
                        200, ScriptedServer.events(2, new RunEvent.Output(2, Instant.EPOCH, "a", "app.a", "two"))));

        assertThat(run("logs -json r1")).isZero();
        assertThat(shell.out()).hasLineCount(2).containsSubsequence("one", "two");
        assertThat(server.seen("GET /v1/runs/r1/events"))
                .extracting(ScriptedServer.Seen::query)
                .containsOnly("follow=false");
    }

    @Test
    void aStepThatPrintedNothingDiffersFromOneThatDoesNotExist() {
        server.on("GET /v1/runs/r1/logs", ScriptedServer.text(200, ""));
        server.on("GET /v1/runs/r1/steps/a", ScriptedServer.json(Runs.step("a", StepStatus.SUCCEEDED)));
        server.on("GET /v1/runs/r1/steps/b", ScriptedServer.error(404, "There is no step \"b\"."));

        assertThat(run("logs -step a r1")).isZero();
        assertThat(run("logs -step b r1")).isOne();
        assertThat(shell.err()).contains("no step \"b\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"<html>", "{}", "null", "[]", ""})
    void nonsenseFromAServerIsOneLineOfError(String body) {
        server.on("GET /v1/runs/r1", ScriptedServer.text(200, body));

        assertThat(run("show r1")).isOne();
        assertThat(shell.err()).startsWith("Error: ").doesNotContain("\tat ");
    }

    @Test
    void aResultThatCannotBeWrittenIsAFailure() throws IOException {
        Writer closed = Writer.nullWriter();
        closed.close();

        assertThat(Main.execute(shell.writingTo(closed), List.of("apply", "-detach")))
                .isOne();
        assertThat(shell.err()).contains("could not be written");
    }

    @Test
    void everyCommandHasHelp() {
        for (String name : Commands.NAMES) {
            assertThat(run(name + " -help")).isZero();
            assertThat(shell.out()).contains("Usage: slipway " + name);
        }
    }

    private void awaitApproval(String route, RunStatus end) {
        server.on(route, ScriptedServer.json(Runs.run(end)));
        server.on(EVENTS, server.pausing(statuses(1, RunStatus.AWAITING_APPROVAL), route, statuses(2, end)));
    }

    private static ScriptedServer.Answer runs(RunStatus... newestFirst) {
        return ScriptedServer.json(
                new Page<>(Stream.of(newestFirst).map(Runs::run).toList(), null));
    }

    private static String statuses(int firstId, RunStatus... statuses) {
        return ScriptedServer.events(
                firstId, Stream.of(statuses).map(Runs::run).map(Runs::changed).toArray(RunEvent[]::new));
    }

    private int run(String command) {
        return Main.execute(shell.shell(), List.of(command.split(" ")));
    }
}
