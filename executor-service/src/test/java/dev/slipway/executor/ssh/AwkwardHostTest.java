package dev.slipway.executor.ssh;

import static dev.slipway.executor.ssh.Results.assertEnded;
import static dev.slipway.executor.ssh.Results.assertSucceeded;
import static dev.slipway.executor.ssh.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.ssh.fleet.HostOptions;
import dev.slipway.executor.ssh.fleet.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Execution(CONCURRENT)
class AwkwardHostTest {
    @AutoClose
    private Rig rig;

    @TempDir
    private Path scratch;

    /** Each login gets a new, empty file system as {@code ~/disk}, and keeps its journal there. */
    private void startWithDisk(String mountOptions) throws IOException {
        Path shell = Programs.write(scratch.resolve("login"), """
                #!/bin/sh
                mkdir -p disk && ln -sfn disk .slipway
                exec unshare -rm sh -c 'mount -t tmpfs -o %s none disk && exec sh "$@"' sh "$@"
                """.formatted(mountOptions));
        Files.setPosixFilePermissions(shell, PosixFilePermissions.fromString("rwxr-xr-x"));
        rig = new Rig(HostKind.ordinaryUser().withLoginShell(shell));
    }

    @Test
    void scriptsRunFromAFileSystemMountedNoexec() throws Exception {
        startWithDisk("noexec");

        assertThat(rig.sh("#!/bin/sh", "echo runs")).isEqualTo("runs\n");
    }

    @Test
    void aFullDiskCutsTheOutputButNotTheScript() throws Exception {
        startWithDisk("size=256k");
        RecordedStep step = new RecordedStep();

        StepResult result = rig.run(rig.target.inline("seq 200000 && exit 7"), step);

        assertThat(result.exitStatus()).isEqualTo(7);
        assertThat(step.printed()).startsWith("1\n2\n");
        assertThat(step.notices()).singleElement().asString().contains("disk may be full");
        assertEnded(rig.run(rig.target.inline("touch ran")), StepStatus.FAILED, "upload_failed");
        assertThat(rig.file("ran")).doesNotExist();
    }

    @Test
    void aScriptThatAFullDiskHasNoRoomForFailsWithTheCauseAndIsNotRun() throws Exception {
        startWithDisk("size=256k");
        rig.sh("head -c 1000000 /dev/zero >disk/ballast 2>/dev/null; true");

        assertEnded(rig.run(rig.target.inline("touch ran")), StepStatus.FAILED, "upload_failed", "No space left");
        assertThat(rig.file("ran")).doesNotExist();
    }

    @Test
    void anUploadToAFullDiskFailsWithTheCause() throws Exception {
        startWithDisk("size=256k");

        StepResult result = rig.run(rig.target.content("x".repeat(5_000_000), "disk/big"));

        assertEnded(result, StepStatus.FAILED, "upload_failed", "No space left");
    }

    @Test
    void aDiskThatStallsAndThenFailsDoesNotHangTheUpload() throws Exception {
        Path head =
                Programs.write(scratch.resolve("head"), "#!/bin/sh\nsleep 1; echo Input/output error >&2; exit 1\n");
        Path shell = Programs.write(scratch.resolve("login"), "#!/bin/sh\nPATH=" + scratch + ":$PATH exec sh \"$@\"\n");
        for (Path program : List.of(head, shell)) {
            Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwxr-xr-x"));
        }
        rig = new Rig(HostKind.ordinaryUser().withLoginShell(shell));

        StepResult result = rig.run(rig.target.content("x".repeat(5_000_000), "big"));

        assertEnded(result, StepStatus.FAILED, "upload_failed", "Input/output error");
    }

    @ParameterizedTest
    @ValueSource(strings = {"zsh", "fish", "tcsh", "pwsh"})
    void theLoginShellNeedNotBeAPosixOne(String shell) throws Exception {
        rig = new Rig(HostKind.ordinaryUser().withLoginShell(HostKind.program(shell)));

        assertSucceeded(rig.run(rig.target.content("it's here!".repeat(5000), "file")));
        assertThat(rig.sh("head -c 10 file")).isEqualTo("it's here!");
    }

    @Test
    void aHomeThatCannotHoldTheJournalIsNamed() throws Exception {
        rig = new Rig();
        Programs.write(rig.file(".slipway"), "a file");

        assertEnded(rig.run(rig.target.inline("true")), StepStatus.FAILED, "journal_unwritable", ".slipway");
    }

    @ParameterizedTest
    @ValueSource(strings = {"perl", "ps"})
    void withoutSetsidAScriptStillSurvivesAndIsStopped(String instead) throws Exception {
        for (String name : List.of("cat", "mkdir", "rm", "sleep", "tail", "dd", "wc", "cksum", "awk", instead)) {
            Files.createSymbolicLink(scratch.resolve(name), HostKind.program(name));
        }
        rig = new Rig(HostOptions.plain().withPrograms(scratch));
        RecordedStep step = new RecordedStep();
        Rig.Running running = rig.start(rig.target.inline("sleep 600 & echo $! >pid", "wait"), step);
        assertThat(rig.isRunning("pid")).isTrue();

        rig.host.cutConnections();
        eventually(() -> rig.host.logins() == 2);
        assertThat(rig.isRunning("pid")).isTrue();
        step.cancel();

        assertThat(running.result().status()).isEqualTo(StepStatus.CANCELLED);
        assertThat(rig.isRunning("pid")).isFalse();
    }
}
