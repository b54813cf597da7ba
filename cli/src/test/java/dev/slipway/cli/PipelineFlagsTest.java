package dev.slipway.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.cli.testing.Runs;
import dev.slipway.cli.testing.ScriptedServer;
import dev.slipway.contracts.api.RunStatus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The flags that pipelines use. */
final class PipelineFlagsTest extends ScriptedCommands {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            plan -callback https://ci.example/ | Set SLIPWAY_CALLBACK_SECRET
            apply -detach -junit r.xml         | -detach does not wait
            plan -junit .                      | Cannot write the report
            plan -junit main.tf/r.xml          | Cannot write the report
            approve -junit r.xml r1            | add -follow
            show -wait -follow r1              | Use one of them
            """)
    void refusesBeforeAnythingIsSent(String command, String message) {
        assertThat(run(command)).isOne();
        assertThat(shell.err()).contains(message);
        assertThat(server.seen(SUBMIT)).isEmpty();
        assertThat(server.seen(APPROVE)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"AWAITING_APPROVAL, 0", "SUCCEEDED, 0", "FAILED, 1", "CANCELLED, 1"})
    void showWaitsUntilTheRunRests(RunStatus status, int exitCode) {
        server.on(
                "GET /v1/runs/r1",
                ScriptedServer.json(Runs.run(RunStatus.QUEUED)),
                ScriptedServer.json(Runs.run(RunStatus.PLANNING)),
                ScriptedServer.json(Runs.run(status)));

        assertThat(run("show -wait -json r1")).isEqualTo(exitCode);
        assertThat(shell.out()).contains("\"" + status.wireName() + "\"");
    }

    @Test
    void showSavesTheReportOfAFailedRun() {
        server.on("GET /v1/runs/r1", ScriptedServer.json(Runs.run(RunStatus.FAILED)));
        server.on("GET /v1/runs/r1/junit", ScriptedServer.text(200, "<testsuites/>"));

        assertThat(run("show -json -junit out/r.xml r1")).isZero();
        assertThat(directory.resolve("out/r.xml")).hasContent("<testsuites/>");
    }
}
