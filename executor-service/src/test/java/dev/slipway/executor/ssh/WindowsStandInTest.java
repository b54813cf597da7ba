package dev.slipway.executor.ssh;

import static dev.slipway.executor.ssh.Results.assertEnded;
import static dev.slipway.executor.ssh.Results.assertSucceeded;
import static dev.slipway.executor.ssh.WindowsClient.step;
import static dev.slipway.executor.ssh.WindowsClient.stepWith;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.RunScripts;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.ssh.fleet.Programs;
import dev.slipway.executor.ssh.fleet.SshFleet;
import dev.slipway.executor.ssh.fleet.SshHost;
import dev.slipway.executor.ssh.fleet.WindowsStandIn;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ResourceLock;

/** The contract on a stand-in, and the cases that need a hand on the host. */
@Execution(CONCURRENT)
@ResourceLock("the host of WindowsStandInTest")
class WindowsStandInTest extends WindowsContract {
    private SshFleet fleet;
    private SshHost host;

    @Override
    Target startHost() {
        fleet = SshFleet.start(1, WindowsStandIn.host());
        host = fleet.host(0);
        return new Target(fleet, 0);
    }

    @Override
    void stopHost() {
        fleet.close();
    }

    @Override
    String environmentOf(long pid, String variable) {
        return Stream.of(Programs.read(Path.of("/proc/" + pid + "/environ")).split("\0"))
                .filter(entry -> entry.startsWith(variable + "="))
                .map(entry -> entry.substring(variable.length() + 1))
                .findFirst()
                .orElseThrow();
    }

    private Path file(String path) {
        return host.home().resolve(path);
    }

    private WindowsClient another() {
        return new WindowsClient(new Target(fleet, 0));
    }

    @Test
    void startLeavesABatchFileRunning() throws Exception {
        Programs.write(
                file("child.cmd"),
                ("@echo off\n" + waitForFile("child-go") + "echo x>child-ran\n").replace("\n", "\r\n"));

        windows.cmd("start /b cmd /c child.cmd");

        Programs.write(file("child-go"), "");
        Rig.eventually(() -> Files.exists(file("child-ran")));
    }

    @Test
    void aScriptRunsFromScriptPathAndOnlyMarkersStay() throws Exception {
        try (WindowsClient client = another()) {
            client.target.scriptPath = "~\\my scripts\\run_%RAND%.ps1";
            RecordedStep step = step();

            String printed = client.output(
                    client.target.inline("$PSCommandPath", "#" + "x".repeat(400_000), "'y' * 3000000"), step);
            client.cleanUp();

            assertThat(printed.lines().findFirst().orElseThrow()).matches(".*/home/my scripts/run_\\d+\\.ps1");
            assertThat(printed.lines().skip(1).map(String::length)).containsExactly(3_000_000);
            assertThat(file("my scripts")).isEmptyDirectory();
            assertThat(file(".slipway/journal/" + step.stepId()))
                    .isDirectoryNotContaining(path -> path.toFile().length() > 0);
            assertThat(file(".slipway/staging")).isDirectoryNotContaining("glob:**" + step.stepId() + "*");
            assertThat(Rig.mode(file(".slipway"))).isEqualTo("rwx------");
        }
    }

    @Test
    void twoExecutorsAtOnceRunAScriptOnce() throws Exception {
        try (WindowsClient other = another()) {
            windows.nextExecutor();
            RunScripts work = windows.target.inline("echo x>>raced", "echo done");
            RecordedStep step = step();
            RecordedStep twin = step.reclaimed();

            Rig.Running first = windows.start(work, step);

            assertThat(other.output(work, twin)).isEqualTo("done\n");
            assertSucceeded(first.result());
            assertThat(Files.readAllLines(file("raced"))).hasSize(1);
        }
    }

    @Test
    void aScriptOutlivesALostConnectionButNotAReboot() throws Exception {
        RecordedStep step = step();
        Rig.Running running = windows.start(
                windows.target.inline(
                        "echo one", waitForFile("cut"), "echo two", ":ever", "ping -n 9 127.0.0.1 >nul", "goto ever"),
                step);
        Rig.eventually(() -> step.printed().contains("one"));
        host.cutConnections();
        Programs.write(file("cut"), "");
        Rig.eventually(() -> step.printed().contains("two"));

        host.reboot();

        assertEnded(running.result(), StepStatus.INTERRUPTED, "host_rebooted");
        assertThat(step.printed()).isEqualToNormalizingNewlines("one\ntwo\n");
    }

    @Test
    void aTimeoutStopsTheScript() throws Exception {
        RecordedStep step = stepWith("a.ps1", "$PID; Start-Sleep 300");
        Rig.Running running = windows.start(windows.target.scripts("a.ps1"), step);
        Rig.eventually(() -> step.printed().endsWith("\n"));
        running.interrupt();
        windows.nextExecutor();

        StepResult result =
                windows.run(windows.target.scripts("a.ps1"), step.reclaimed().withTimeout(Duration.ofMillis(1)));

        assertEnded(result, StepStatus.FAILED, "timeout", "was stopped");
        assertThat(ProcessHandle.of(Long.parseLong(step.printed().strip()))).isEmpty();
    }

    @Test
    void aChangedGroupBringsANewLoginWhichPrunesOldSteps() throws Exception {
        windows.cmd("echo new>groups");
        Path old = Programs.write(file(".slipway/journal/old/claim"), "").getParent();
        Path recent = Programs.write(file(".slipway/journal/recent/claim"), "").getParent();
        Files.setLastModifiedTime(old, FileTime.from(Instant.now().minus(Duration.ofDays(8))));
        Programs.run("find", file(".slipway"), "-name", "pruned.*", "-delete");
        long logins = host.logins();

        windows.output(windows.target.content("", "after-group"), step());

        assertThat(host.logins()).isEqualTo(logins + 1);
        assertThat(old).doesNotExist();
        assertThat(recent).exists();
    }

    @Test
    void aFailedUploadNamesItsCause() throws Exception {
        Programs.write(file("plain"), "kept");

        assertEnded(
                windows.run(windows.target.content("x", "plain/below")), StepStatus.FAILED, "upload_failed", "plain");
        assertThat(file("plain")).hasContent("kept");
        RecordedStep twins = new BundleBuilder()
                .directory("d", 0755)
                .file("d/A", "")
                .file("d/a", "")
                .step();
        assertEnded(
                windows.run(windows.target.source("d", "x"), twins), StepStatus.FAILED, "bad_source", "d/A and d/a");
    }

    @Test
    void sudoAndATerminalAreRefused() throws Exception {
        RunScripts work = windows.target.inline("echo");

        assertEnded(
                windows.run(new RunScripts(work.connection(), work.scripts(), true, false, false)),
                StepStatus.FAILED,
                "unsupported",
                "sudo");
        assertEnded(
                windows.run(new RunScripts(work.connection(), work.scripts(), false, true, false)),
                StepStatus.FAILED,
                "unsupported",
                "pty");
    }
}
