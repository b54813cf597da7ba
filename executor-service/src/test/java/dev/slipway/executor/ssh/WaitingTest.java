package dev.slipway.executor.ssh;

import static dev.slipway.executor.ssh.Results.assertSucceeded;
import static dev.slipway.executor.ssh.Rig.AWAIT_GO;
import static dev.slipway.executor.ssh.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.executor.ssh.fleet.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;

/** What happens while a step waits for cloud-init, or for a script that does not end. */
@Execution(CONCURRENT)
class WaitingTest {
    @AutoClose
    private Rig rig;

    @TempDir
    private Path scratch;

    private final RecordedStep step = new RecordedStep();

    /** A stand-in that answers as cloud-init does. The login shell sets the environment. */
    private void startWithCloudInit(int seconds) {
        assumeFalse(Files.exists(Path.of("/run/cloud-init/result.json")), "This machine's own cloud-init has ended.");
        Path shell = Programs.write(
                scratch.resolve("login"),
                "#!/bin/sh\nPATH=%s:$PATH SLIPWAY_CLOUD_INIT_SECONDS=%d exec /bin/sh \"$@\"\n"
                        .formatted(scratch, seconds));
        Path program = Programs.write(
                scratch.resolve("cloud-init"),
                "#!/bin/sh\nif [ -e \"$HOME/go\" ]; then echo 'status: done'; else echo 'status: running'; fi\n");
        Programs.run("chmod", "755", shell, program);
        rig = new Rig(HostKind.ordinaryUser().withLoginShell(shell));
    }

    @Test
    void theFirstScriptWaitsForCloudInit() throws Exception {
        startWithCloudInit(600);
        Rig.Running running = rig.start(rig.target.inline("test -e go"), step);
        eventually(() -> !step.notices().isEmpty());
        rig.go();
        assertSucceeded(running.result());
        assertThat(step.notices()).singleElement().asString().startsWith("Waiting for cloud-init");
    }

    @Test
    void theWaitIsBoundedAndMadeOnce() throws Exception {
        startWithCloudInit(0);
        assertSucceeded(rig.run(rig.target.inline("true"), step));
        assertThat(step.notices()).last().asString().contains("has not finished in time");
        RecordedStep next = new RecordedStep();
        assertSucceeded(rig.run(rig.target.inline("true"), next));
        assertThat(next.notices()).isEmpty();
    }

    @Test
    void aCancelEndsTheWaitAndTheScriptNeverRuns() throws Exception {
        startWithCloudInit(600);
        assertThat(rig.run(rig.target.inline("touch ran"), step.onNotice(step::cancel))
                        .status())
                .isEqualTo(StepStatus.CANCELLED);
        assertThat(rig.file("ran")).doesNotExist();
    }

    @Test
    void afterFiveMinutesANoticeNamesWhatRunsAndPointsToService() throws Exception {
        rig = new Rig();
        var work = rig.target.inline("sleep 600 & echo $! >pid", "wait");
        Rig.Running first = rig.start(work, step.withTimeout(Duration.ofHours(1)));
        assertThat(rig.isRunning("pid")).isTrue();
        first.interrupt();
        assertThat(step.notices()).isEmpty();

        RecordedStep later = step.reclaimed().begunAgo(Duration.ofMinutes(5));
        rig.nextExecutor();
        rig.start(work, later);
        eventually(() -> !later.notices().isEmpty());
        assertThat(later.notices().getFirst())
                .startsWith("Still running after 5m: sleep (process "
                        + Programs.read(rig.file("pid")).strip() + ").")
                .contains("provisioner \"service\"");
    }

    @Test
    void theHostFreesTheMiddleOfALongOutput() throws Exception {
        rig = new Rig();
        Path probe = Programs.write(rig.file("probe"), "x".repeat(10_000));
        assumeFalse(
                new ProcessBuilder("sh", "-c", "fallocate -p -l 4096 \"$0\"", probe.toString())
                                .start()
                                .waitFor()
                        != 0,
                "This file system cannot free a part of a file.");
        rig.nextExecutor(new SshHosts(100_000));
        Rig.Running running = rig.start(rig.target.inline("seq 5000000", "touch printed", AWAIT_GO, "echo end"), step);
        rig.awaitFile("printed");
        Path output = rig.journal(step).resolve("output");
        eventually(() -> Long.parseLong(Programs.run("du", "-k", output).replaceAll("(?s)\\s.*", "")) < 4096);
        rig.go();
        assertSucceeded(running.result());
        assertThat(step.printed())
                .startsWith("1\n2\n")
                .endsWith("5000000\nend\n")
                .doesNotContain("\ufffd");
    }
}
