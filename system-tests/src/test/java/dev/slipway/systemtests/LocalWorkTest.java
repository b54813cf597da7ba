package dev.slipway.systemtests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.RunView;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.api.StepView;
import dev.slipway.systemtests.harness.Cli;
import dev.slipway.systemtests.harness.Cluster;
import dev.slipway.systemtests.harness.Host;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Outcome;
import dev.slipway.systemtests.harness.Patience;
import dev.slipway.systemtests.harness.Processes;
import dev.slipway.systemtests.harness.Program;
import dev.slipway.systemtests.harness.Service;
import dev.slipway.systemtests.harness.Stack;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** {@code local-exec} and {@code local_file}: in the caller's directory, refused, or in one executor's workspace. */
@SystemTest
final class LocalWorkTest {
    @Test
    void theLocalServerWorksInTheCallersDirectoryWithEachCallersEnvironment(Lab lab, LocalInstance server)
            throws IOException {
        List<Host> hosts = lab.hosts(1);
        Stack stack = lab.stack(server, "local-work").on(hosts);
        Path inventory = stack.directory().resolve("build/inventory");
        Cli elsewhere = stack.cli().in(lab.directory()).with("GREETING", "hello");

        Outcome first = elsewhere
                .run("apply", "-auto-approve", stack.directory().toString())
                .succeeded();
        assertThat(first.out()).contains("greeting = \"hello\"");
        assertThat(inventory).hasContent(Stack.key(0));
        assertThat(hosts.getFirst().read("inventory")).isEqualTo(Stack.key(0));

        Files.writeString(inventory, "edited");
        assertThat(stack.apply().succeeded().out()).contains("1 to add, 0 to change, 0 to destroy");
        assertThat(inventory).hasContent(Stack.key(0));

        stack.cli().with("GREETING", "goodbye").run("destroy", "-auto-approve").succeeded();
        assertThat(stack.directory().resolve("farewell")).hasContent("goodbye");
        assertThat(inventory).doesNotExist();
    }

    @Test
    void aCommandIsInterruptedByAKilledServerAndIsNotStartedAgain(Lab lab, LocalInstance server) throws IOException {
        Stack stack = lab.stack(server).write("main.tf", """
                resource "terraform_data" "a" {
                  provisioner "local-exec" { command = "echo $$ >> starts; echo waiting-$((1 + 1)); exec sleep 200" }
                }
                """);
        Program apply = lab.closeLater(stack.cli().start("apply", "-auto-approve"));
        apply.awaitPrinted("waiting-2");
        Path starts = stack.directory().resolve("starts");
        ProcessHandle command = ProcessHandle.of(
                        Long.parseLong(Files.readString(starts).strip()))
                .orElseThrow();
        lab.closeLater(command::destroyForcibly);

        Processes.kill(server.process());

        assertThat(apply.await().exited(1).err()).contains("local-exec was interrupted", "not started again");
        assertThat(Files.readAllLines(starts)).hasSize(1);
    }

    @Test
    void aClusterRefusesItBeforeThereIsARun(Lab lab, Cluster cluster) throws IOException {
        Stack stack = lab.stack(cluster, "workspace");

        assertThat(stack.apply("-var", "hosts={}").exited(1).err())
                .contains("slipway.local-work=true", "local_file.part", "local-exec");
        assertThat(cluster.api().text("/v1/stacks?limit=1000")).doesNotContain('"' + stack.name() + '"');
    }

    @Test
    @Tag("slow")
    void withTheSettingARunStaysInOneWorkspaceAndEndsIfThatIsLost(Lab lab, Cluster cluster) throws IOException {
        Path scratch = lab.directory();
        Map<String, String> settings = Map.of(
                "slipway.local-work", "true",
                "slipway.executor.pool", "local",
                "slipway.executor.workspace-directory", scratch.toString());
        Service gateway = replica(lab, cluster.gateway(), settings);
        List<Service> executors =
                List.of(replica(lab, cluster.executor(), settings), replica(lab, cluster.executor(), settings));
        Stack stack = lab.stack(cluster, "workspace").on(List.of()).write("prefix", "parts ");
        Cli cli = stack.cli().with("SLIPWAY_ADDR", gateway.address().toString());

        assertThat(cli.run("apply", "-auto-approve", "-pool=local").succeeded().printed())
                .contains("token=.", "joined = \"parts 01234567\"");
        Path workspace = Path.of(stack.lastRun().outputs().get("place").value().asText());
        assertThat(workspace.startsWith(scratch)).as("%s", workspace).isTrue();
        assertThat(stack.directory().resolve("parts")).doesNotExist();
        Patience.await("the workspace is removed").until(() -> Files.notExists(workspace));

        Program apply = lab.closeLater(cli.start(
                "apply",
                "-auto-approve",
                "-pool=local",
                "-replace=terraform_data.join",
                "-var",
                "last=echo waiting-$((1 + 1)); exec sleep 200"));
        apply.awaitPrinted("waiting-2");
        Service holder = executors.stream()
                .filter(executor -> !executor.children().isEmpty())
                .findFirst()
                .orElseThrow();
        holder.children().forEach(child -> lab.closeLater(child::destroyForcibly));
        holder.kill();

        apply.await().exited(1);
        RunView run = stack.lastRun();
        assertThat(run.status()).isEqualTo(RunStatus.FAILED);
        assertThat(cluster.api().steps(run.id()))
                .filteredOn(step -> step.status() == StepStatus.INTERRUPTED)
                .extracting(StepView::kind, step -> step.error().code())
                .containsExactly(tuple("local-exec", "workspace_lost"));
    }

    private static Service replica(Lab lab, Service original, Map<String, String> settings) throws IOException {
        Service replica = original.replica(settings);
        lab.closeLater(replica::kill);
        return replica;
    }
}
