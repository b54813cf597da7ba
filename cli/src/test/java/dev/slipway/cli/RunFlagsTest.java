package dev.slipway.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.cli.testing.Runs;
import dev.slipway.cli.testing.ScriptedServer;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.StackView;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the commands that start a run refuse, and what they send. */
class RunFlagsTest extends ScriptedCommands {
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
            plan -batch-size 1,0            | -batch-size "1,0" is not valid
            destroy -max-failures 101%      | -max-failures "101%" is not valid
            services stop a -batch-size x   | -batch-size "x" is not valid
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
            apply -batch-size 1,10%,100%      | "batch_size":"1,10%,100%"
            apply -max-failures=5%            | "max_failures":"5%"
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
}
