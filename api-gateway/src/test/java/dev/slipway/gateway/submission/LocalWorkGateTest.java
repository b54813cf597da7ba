package dev.slipway.gateway.submission;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.configuration.Limits;
import dev.slipway.configuration.evaluation.Rehearsal;
import dev.slipway.configuration.files.MemoryTree;
import dev.slipway.configuration.files.Workspace;
import dev.slipway.contracts.api.Caller;
import dev.slipway.contracts.planning.RunOptions;
import dev.slipway.contracts.planning.RunSettings;
import dev.slipway.hcl.diagnostic.Diagnostic;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LocalWorkGateTest {
    private static final Caller AT_HOME = new Caller("/home/me/project", "/home/me", Map.of());
    private static final String SOURCE = """
            data "local_file" "read" { filename = "a" }
            resource "local_file" "none" {
              count    = 0
              filename = "b"
              content  = ""
            }
            resource "terraform_data" "a" {
              depends_on = [local_file.none]
              connection { host = "a.invalid" }
              provisioner "remote-exec" { inline = ["true"] }
              provisioner "remote-exec" { script = "b" }
              provisioner "local-exec" {
                when    = destroy
                command = "true"
              }
            }
            """;

    private static List<Diagnostic> refusals(boolean localServer, boolean allowed, Caller caller) {
        Workspace workspace =
                new Workspace(new MemoryTree(Map.of("main.tf", SOURCE)), caller.directory(), caller.home());
        Rehearsal.Result rehearsed = Rehearsal.beforeRun(workspace, Limits.DEFAULT, Map.of(), Instant.EPOCH);
        assertThat(rehearsed.diagnostics()).isEmpty();
        RunSettings settings =
                new RunSettings("", Map.of(), 1, "", caller, new RunSettings.Limits(1, 1, 1, 1), RunOptions.NONE);
        return new LocalWorkGate(localServer, allowed).refusals(rehearsed, settings);
    }

    @Test
    void eachBlockThatWouldDoLocalWorkIsNamed() {
        assertThat(refusals(false, false, AT_HOME))
                .allMatch(refusal -> refusal.detail().contains("slipway.local-work=true"))
                .extracting(refusal -> refusal.range().line())
                .containsExactlyInAnyOrder(1, 11, 12);
    }

    @Test
    void itTakesTheSettingOrACallerOfTheLocalServerWithADirectory() {
        assertThat(refusals(false, true, Caller.ANONYMOUS)).isEmpty();
        assertThat(refusals(true, false, AT_HOME)).isEmpty();
        assertThat(refusals(true, false, Caller.ANONYMOUS)).isNotEmpty();
    }
}
