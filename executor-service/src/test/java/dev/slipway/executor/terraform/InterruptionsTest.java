package dev.slipway.executor.terraform;

import static dev.slipway.contracts.work.RunTerraform.Operation.APPLY;
import static dev.slipway.contracts.work.RunTerraform.Operation.DESTROY;
import static dev.slipway.executor.terraform.TestTask.json;
import static dev.slipway.executor.terraform.TestTask.succeeded;
import static dev.slipway.executor.terraform.TestTask.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.ssh.fleet.Programs;
import dev.slipway.executor.step.TestBatch;
import dev.slipway.executor.step.TestExecutor;
import dev.slipway.executor.terraform.lab.ConsulAgent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

@EnabledIfEnvironmentVariable(named = "TOFU_PLUGIN_DIR", matches = ".+")
final class InterruptionsTest extends TerraformLab {
    @Test
    void aCancelledProgramSavesItsStateAndUnlocks() throws Exception {
        task.module(TestTask.GATED);
        TestBatch batch = task.batch(APPLY);
        Thread step = batch.start();
        task.awaitGate();
        batch.cancel();
        step.join();

        assertThat(batch.results()).extracting(StepResult::status).containsExactly(StepStatus.CANCELLED);
        assertThat(batch.output()).contains("Gracefully shutting down");
        assertThat(task.stored()).containsExactly("terraform_data.first", "terraform_data.gated tainted");
        assertThat(consul.keys(stateKey() + "/.lockinfo")).isEmpty();
    }

    @Test
    void aStepThatIsTakenOverFinishesWhatIsLeft() throws Exception {
        task.module(TestTask.GATED);
        TestBatch lost = task.batch(APPLY);
        Thread step = lost.start();
        task.awaitGate();
        step.interrupt();
        step.join();
        assertThat(lost.results()).isEmpty();

        task.openGate();
        TestBatch next = lost.takenOver();
        next.run();
        succeeded(next);
        assertThat(task.read("made")).isEqualTo("first\ngated\ngated\n");
        assertThat(task.stored()).containsExactly("terraform_data.first", "terraform_data.gated");
    }

    @Test
    void touchesNothingUntilAKilledExecutorsProgramHasEnded() throws Exception {
        task.backendArguments.put("lock", json(false));
        Process orphan = orphan();
        task.keys.put("newer", "input");
        TestBatch batch = task.batch(APPLY);
        Thread step = batch.start();
        awaitNotice(batch, "Waiting for process " + orphan.pid());
        assertThat(task.read("terraform.tfvars")).doesNotContain("newer");

        task.openGate();
        step.join();
        succeeded(batch);
        assertThat(orphan.waitFor()).isZero();
        assertThat(task.read("made")).isEqualTo("first\ngated\n");
        assertThat(task.read("terraform.tfvars")).contains("newer");
    }

    @Test
    void cancellingReachesThatProgramToo() throws Exception {
        Process orphan = orphan();
        TestBatch batch = task.batch(APPLY);
        Thread step = batch.start();
        awaitNotice(batch, "Waiting for process");
        batch.cancel();
        step.join();

        assertThat(orphan.waitFor()).isOne();
        assertThat(task.stored()).containsExactly("terraform_data.first", "terraform_data.gated tainted");
    }

    @Test
    void aNoteAboutAnEarlierProcessWithTheSameIdHoldsNothingUp() {
        Path note = task.directory.resolve(".terraform/slipway-process.json");
        Programs.write(note, Json.text(new Occupant.Note(ProcessHandle.current().pid(), 1, false)));
        assertThat(task.apply().notices()).noneMatch(notice -> notice.startsWith("Waiting"));
        Programs.write(note, "");
        task.apply();
    }

    @Test
    void waitsForALockThatAnotherMachineHoldsButPlansAtOnce() throws Exception {
        task.module(TestTask.GATED);
        TestBatch holder = task.batch(APPLY);
        Thread holding = holder.start();
        task.awaitGate();
        Path held = task.directory;

        task.directory = task.root.resolve("another");
        assertThat(task.plan().changes().any()).isTrue();
        TestBatch waiter = task.batch(APPLY);
        Thread waiting = waiter.start();
        awaitNotice(waiter, "The state is locked.");
        Programs.write(held.resolve("go"), "");
        holding.join();
        waiting.join();
        succeeded(holder);
        assertThat(succeeded(waiter).output()).contains("0 added, 0 changed, 0 destroyed");
    }

    @Test
    void stepsThatShareADirectoryTakeTurns() throws Exception {
        task.module(TestTask.GATED);
        TestExecutor executor = task.executor();
        TestBatch first = executor.bareBatch(task.work(APPLY));
        Thread running = first.start();
        task.awaitGate();
        TestBatch second = executor.bareBatch(task.work(DESTROY)).within(Duration.ofMillis(300));
        assertThat(second.run().getFirst().error().code()).isEqualTo("timeout");
        task.openGate();
        running.join();
        succeeded(first);
    }

    @Test
    @Tag("slow")
    void outwaitsTheSessionOfAKilledProgram() throws Exception {
        Process killed = orphan();
        killed.destroyForcibly().waitFor();
        task.openGate();
        assertThat(task.apply().notices()).anyMatch(notice -> notice.startsWith("The state is locked."));
        assertThat(task.stored()).containsExactly("terraform_data.first", "terraform_data.gated");
    }

    @Test
    @Tag("slow")
    void givesUpOnALockThatStaysHeld() throws Exception {
        Process holder = orphan();
        Path held = task.directory;
        task.directory = task.root.resolve("another");
        assertThat(task.result(APPLY).error().message()).contains("failed to lock state in Consul", "Who:");
        Programs.write(held.resolve("go"), "");
        assertThat(holder.waitFor()).isZero();
    }

    @Test
    @Tag("slow")
    void whatIsMadeWhileConsulIsDownIsNotMadeAgain() throws Exception {
        try (ConsulAgent own = ConsulAgent.in(root.resolve("consul"));
                TestTask task = new TestTask(root.resolve("own"), own)) {
            task.module(TestTask.GATED);
            TestBatch batch = task.batch(APPLY);
            Thread step = batch.start();
            task.awaitGate();
            own.stop();
            task.openGate();
            step.join();
            assertThat(batch.results().getFirst().status()).isEqualTo(StepStatus.FAILED);
            Path unsaved = task.directory.resolve("errored.tfstate");
            String state = Files.readString(unsaved);

            TestBatch down = task.run(APPLY);
            assertThat(down.results().getFirst().error().message()).contains("connection refused");
            assertThat(down.notices()).noneMatch(notice -> notice.startsWith("The state is locked."));

            own.start();
            assertThat(task.apply().output()).contains("0 added, 0 changed, 0 destroyed");
            assertThat(task.read("made")).isEqualTo("first\ngated\n");
            assertThat(unsaved).doesNotExist();

            task.module("resource \"terraform_data\" \"newer\" {}");
            task.apply();
            Files.writeString(unsaved, state);
            assertThat(task.apply().output()).contains("0 added, 0 changed, 0 destroyed");
            assertThat(task.read("errored.tfstate.outdated")).isEqualTo(state);
        }
    }

    /** An apply at its gate that no step follows, with the note that its executor wrote. */
    private Process orphan() throws IOException {
        task.module("");
        task.apply();
        task.module(TestTask.GATED);
        Process process = task.byHand("apply", "-auto-approve");
        Occupant.enter(task.directory, process.toHandle());
        task.awaitGate();
        return process;
    }

    private static void awaitNotice(TestBatch batch, String start) {
        until(() -> !batch.results().isEmpty() || batch.notices().stream().anyMatch(text -> text.startsWith(start)));
        assertThat(batch.results()).isEmpty();
    }

    private String stateKey() {
        return "consul-terraform-sync/terraform-env:" + task.name;
    }
}
