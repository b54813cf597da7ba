package dev.slipway.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.cli.testing.Runs;
import dev.slipway.cli.testing.ScriptedServer;
import dev.slipway.contracts.Json;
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
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What commands ask, print and exit with. */
class CommandLineTest extends ScriptedCommands {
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
}
