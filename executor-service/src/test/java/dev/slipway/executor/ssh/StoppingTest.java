package dev.slipway.executor.ssh;

import static dev.slipway.executor.ssh.Results.assertEnded;
import static dev.slipway.executor.ssh.Results.assertSucceeded;
import static dev.slipway.executor.ssh.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.RunScripts;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.ssh.fleet.FaultyLink;
import dev.slipway.executor.ssh.fleet.Programs;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;

/** Deadlines and cancellation. */
@Execution(CONCURRENT)
class StoppingTest {
    @AutoClose
    private final Rig rig = new Rig();

    private final RecordedStep step = new RecordedStep();

    /** Starts a script, and returns the step as an executor gets it once its time is up. */
    private RecordedStep overdue(RunScripts work) {
        Rig.Running running = rig.start(work, step);
        assertThat(rig.isRunning("pid")).isTrue();
        running.interrupt();
        rig.nextExecutor();
        return step.reclaimed().withTimeout(Duration.ofMillis(1));
    }

    @Test
    void theDeadlineEndsAWait() throws Exception {
        rig.sh("true");

        StepResult result = rig.run(rig.target.inline("sleep 600"), step.withTimeout(Duration.ofSeconds(1)));

        assertEnded(result, StepStatus.FAILED, "timeout", "timeout of 1s");
        rig.executor().close();
        eventually(() -> rig.host.processes().isEmpty());
    }

    @Test
    void aScriptThatIgnoresTheSignalIsKilledAndItsOutputKept() throws Exception {
        RunScripts work = rig.target.inline("trap '' TERM", "echo stubborn", "echo $$ >pid", "sleep 600");
        RecordedStep late = overdue(work);

        assertEnded(rig.run(work, late), StepStatus.FAILED, "timeout", "was stopped");

        assertThat(late.printed()).isEqualTo("stubborn\n");
        eventually(() -> !rig.isRunning("pid"));
    }

    @Test
    void cancellingSkipsTheRemainingScripts() throws Exception {
        RecordedStep both = new BundleBuilder()
                .file("a.sh", "trap 'exit 0' TERM; echo $$ >pid; sleep 600 & wait")
                .file("b.sh", "touch second")
                .step();
        Rig.Running running = rig.start(rig.target.scripts("a.sh", "b.sh"), both);
        assertThat(rig.isRunning("pid")).isTrue();

        both.cancel();

        assertThat(running.result().status()).isEqualTo(StepStatus.CANCELLED);
        assertThat(rig.file("second")).doesNotExist();
    }

    @Test
    void aStepCancelledBeforeItBeginsTouchesNoHost() throws Exception {
        step.cancel();

        assertThat(rig.run(rig.target.inline("touch ran"), step).status()).isEqualTo(StepStatus.CANCELLED);
        assertThat(rig.host.logins()).isZero();
    }

    @Test
    void cancellingBarsAnExecutorThatWakesLater() throws Exception {
        RecordedStep first = new RecordedStep();
        assertSucceeded(rig.run(rig.target.inline("true"), first));
        RecordedStep cancelled = first.reclaimed().sibling();
        RecordedStep asleep = cancelled.reclaimed();
        HostWork sleeper = rig.batch();
        rig.nextExecutor();
        cancelled.cancel();

        assertThat(rig.run(rig.target.inline("touch ran"), cancelled).status()).isEqualTo(StepStatus.CANCELLED);
        assertThat(sleeper.run(rig.target.inline("touch ran"), asleep).status()).isEqualTo(StepStatus.CANCELLED);

        assertThat(rig.file("ran")).doesNotExist();
    }

    @Test
    void cancellingEndsTheWaitForAHost() throws Exception {
        rig.host.stop();
        rig.target.timeout = Duration.ofHours(1);
        Rig.Running running = rig.start(rig.target.inline("true"), step.withTimeout(Duration.ofHours(1)));
        eventually(() -> !step.notices().isEmpty());

        step.cancel();

        assertThat(running.result().status()).isEqualTo(StepStatus.CANCELLED);
    }

    @Test
    void aCancelledUploadLeavesTheOldFile() throws Exception {
        Programs.write(rig.file("into/file"), "old");
        try (FaultyLink link = new FaultyLink(rig.host)) {
            rig.target.port = link.port();
            link.silenceAfter(500_000);
            Rig.Running running = rig.start(rig.target.content("x".repeat(8_000_000), "into/file"), step);
            eventually(() -> rig.file("into").toFile().list().length == 2);

            step.cancel();

            assertThat(running.result().status()).isEqualTo(StepStatus.CANCELLED);
        }
        eventually(() -> rig.file("into").toFile().list().length == 1);
        assertThat(rig.file("into/file")).hasContent("old");
    }

    @Test
    void aScriptThatCannotBeReachedIsNotCalledStopped() throws Exception {
        rig.target.timeout = Duration.ofMillis(300);
        RunScripts work = rig.target.inline("echo $$ >pid", "sleep 600");
        RecordedStep late = overdue(work);
        rig.host.stop();

        assertEnded(rig.run(work, late), StepStatus.INTERRUPTED, "host_lost", "may still be running");
    }
}
