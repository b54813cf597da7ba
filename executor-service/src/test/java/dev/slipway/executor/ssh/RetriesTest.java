package dev.slipway.executor.ssh;

import static dev.slipway.executor.ssh.Results.assertEnded;
import static dev.slipway.executor.ssh.Results.assertSucceeded;
import static dev.slipway.executor.ssh.Rig.AWAIT_GO;
import static dev.slipway.executor.ssh.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.RunLocal;
import dev.slipway.contracts.work.RunScripts;
import dev.slipway.executor.step.TestBatch;
import dev.slipway.executor.step.TestExecutor;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;

/** {@code retries} */
@Execution(CONCURRENT)
class RetriesTest {
    private static final String COUNT = "echo ran >>ledger; try=$(($(wc -l <ledger)))";

    @AutoClose
    private final Rig rig = new Rig();

    private final RecordedStep step = new RecordedStep();

    @Test
    void anotherExecutorFindsTheTryThatIsRunningAndItsPlaceInTheOutput() throws Exception {
        rig.retries = 5;
        RunScripts work = rig.target.inline(
                COUNT, "[ $try = 2 ] || { printf 'a long complaint'; exit 1; }", "echo before", AWAIT_GO, "echo after");
        Rig.Running running = rig.start(work, step);
        eventually(() -> step.printed().endsWith("before\n"));
        running.interrupt();
        assertThat(step.notices())
                .containsExactly("Try 1 of 6 failed. The inline script ended with exit status 1. Trying again in 1s.");
        rig.nextExecutor();
        RecordedStep again = step.reclaimed();
        running = rig.start(work, again);
        rig.go();

        assertSucceeded(running.result());
        assertThat(again.printed()).isEqualTo("a long complaint\n[try 2 of 6]\nbefore\nafter\n");
        assertThat(rig.file("ledger")).hasContent("ran\nran\n");
    }

    @Test
    void theLastFailureIsTheResultAndEveryTryIsCleanedUp() throws Exception {
        rig.retries = 1;
        assertEnded(
                rig.run(rig.target.inline(COUNT, "echo out", "exit $try")),
                StepStatus.FAILED,
                "script_failed",
                "exit status 2",
                "last of 2 tries");
        rig.batch().cleanUp();
        assertThat(rig.storedFiles()).isEmpty();
    }

    @Test
    void anInterruptionIsNotTriedAgain() throws Exception {
        rig.retries = 2;
        assertEnded(rig.run(rig.target.inline(COUNT, "kill -9 0")), StepStatus.INTERRUPTED, "outcome_unknown");
        assertThat(rig.file("ledger")).hasContent("ran\n");
    }

    @Test
    void aCancelEndsThePause() throws Exception {
        rig.retries = 2;
        assertThat(rig.run(rig.target.inline(COUNT, "false"), step.onNotice(step::cancel))
                        .status())
                .isEqualTo(StepStatus.CANCELLED);
        assertThat(rig.file("ledger")).hasContent("ran\n");
    }

    @Test
    void theTimeoutCoversAllTries() throws Exception {
        rig.retries = 100;
        assertThat(rig.run(rig.target.inline("false"), step.withTimeout(Duration.ofSeconds(1)))
                        .error()
                        .message())
                .contains("timeout of 1s");
    }

    @Test
    void aLocalCommandIsTriedAgainToo() {
        try (TestExecutor executor = TestExecutor.in(rig.host.home())) {
            TestBatch batch = executor.batch(
                            new RunLocal(COUNT + "; echo $try; [ $try = 2 ]", List.of(), null, Map.of(), true))
                    .retrying(3);
            assertSucceeded(batch.run().getFirst());
            assertThat(batch.output()).isEqualTo("1\n[try 2 of 4]\n2\n");
        }
    }
}
