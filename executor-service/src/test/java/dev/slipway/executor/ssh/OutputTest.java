package dev.slipway.executor.ssh;

import static dev.slipway.executor.ssh.Results.assertSucceeded;
import static dev.slipway.executor.ssh.Rig.AWAIT_GO;
import static dev.slipway.executor.ssh.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.slipway.contracts.work.RunScripts;
import dev.slipway.executor.ssh.fleet.Programs;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;

/** Masking and the limit, on output that has come through a host's journal. */
@Execution(CONCURRENT)
class OutputTest {
    @AutoClose
    private final Rig rig = new Rig();

    private final RecordedStep step = new RecordedStep();

    @Test
    void aSecretSplitAcrossTwoExecutorsIsMasked() throws Exception {
        RunScripts work = rig.target.inline("printf 'token=hunter'", AWAIT_GO, "echo '2-secret and more'");
        Rig.Running running = rig.start(work, step.withSecrets("hunter2-secret"));
        eventually(() -> step.printed().equals("token="));
        running.interrupt();
        rig.go();

        rig.nextExecutor();
        RecordedStep again = step.reclaimed();

        assertSucceeded(rig.run(work, again));
        assertThat(again.printed()).isEqualTo("token=(sensitive value) and more\n");
    }

    @Test
    void pastTheLimitTheStartAndTheEndAreKept() throws Exception {
        rig.nextExecutor(new SshHosts(100_000));

        assertThat(rig.run(rig.target.inline("seq 3000000", "exit 2"), step).exitStatus())
                .isEqualTo(2);

        assertThat(step.printed())
                .startsWith("1\n2\n3\n")
                .containsPattern("\n\\[\\d+ bytes of output left out]\n")
                .endsWith("2999999\n3000000\n")
                .hasSizeBetween(90_000, 100_000);
    }

    @Test
    void aChildThatPrintsWithoutPauseLetsTheStepEndAndLivesOn() throws Exception {
        rig.nextExecutor(new SshHosts(100_000));

        assertSucceeded(rig.run(rig.target.inline("echo first", "yes & echo $! >pid"), step));

        assertThat(step.printed()).startsWith("first\n");
        assertThat(rig.isRunning("pid")).isTrue();
        rig.batch().cleanUp();
        assertThat(rig.storedFiles()).isEmpty();
        assertThat(rig.isRunning("pid")).isTrue();
    }

    @Test
    void outputThatGoesThroughAFilterIsWhole() throws Exception {
        String bash = "#!" + HostKind.program("bash");

        assertThat(rig.sh(bash, "exec > >(tee log) 2>&1", "seq 20000")).isEqualTo(Programs.run("seq", 20_000));
    }
}
