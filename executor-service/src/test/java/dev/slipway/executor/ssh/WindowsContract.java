package dev.slipway.executor.ssh;

import static dev.slipway.executor.ssh.Results.assertEnded;
import static dev.slipway.executor.ssh.WindowsClient.step;
import static dev.slipway.executor.ssh.WindowsClient.stepWith;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.ManageService.Operation;
import dev.slipway.contracts.work.RunScripts;
import dev.slipway.contracts.work.Service;
import dev.slipway.contracts.work.ServiceStatus;
import dev.slipway.contracts.work.StepResult;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What must hold on every Windows host, real or not. Its files go in a new directory in the user's home. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class WindowsContract {
    /** PowerShell that starts a child, which shares its output and runs until the file "end" is there. */
    private static final String START_CHILD = """
            $code = "for (`$i = 0; `$i -lt 3000 -and -not (Test-Path '$pwd/end'); `$i++) { 'noise'; Start-Sleep -Milliseconds 100 }"
            $encoded = [Convert]::ToBase64String([Text.Encoding]::Unicode.GetBytes($code))
            $start = [Diagnostics.ProcessStartInfo]::new('powershell.exe', "-NoProfile -EncodedCommand $encoded")
            $start.UseShellExecute = $false
            [Diagnostics.Process]::Start($start).Id | Set-Content child
            """;

    private static final String CHILD_RUNS =
            "[bool](Get-Process -Id (Get-Content child) -ErrorAction Ignore | Where-Object Path)\n";

    final String name = "slipway-test-" + UUID.randomUUID();
    WindowsClient windows;

    abstract Target startHost();

    abstract void stopHost() throws Exception;

    @BeforeAll
    void connect() {
        windows = new WindowsClient(startHost());
    }

    @AfterAll
    void disconnect() throws Exception {
        if (windows != null) {
            try {
                stopHost();
            } finally {
                windows.close();
            }
        }
    }

    /** PowerShell that enters a test's own directory. */
    String in(String directory) {
        return "Set-Location ([IO.Directory]::CreateDirectory(\"$env:USERPROFILE/" + name + "/" + directory
                + "\").FullName)\n";
    }

    @Test
    void inlineIsABatchFileWhoseLastCommandDecides() throws Exception {
        assertThat(windows.cmd(
                        "set WORD=a b",
                        "cmd /c exit 4",
                        "echo [%WORD%]",
                        "echo err>&2",
                        "set /p NOTHING=",
                        "cmd /c exit 0"))
                .isEqualTo("[a b]\nerr\n");

        StepResult failed = windows.run(windows.target.inline("exit /b 7"));

        assertEnded(failed, StepStatus.FAILED, "script_failed", "exit status 7");
        assertThat(failed.exitStatus()).isEqualTo(7);
    }

    @Test
    void failFastStopsAtTheFailingLineAndNamesIt() throws Exception {
        RunScripts lines =
                windows.target.inline("if 1==1 (", "echo one", ")", "echo two :(", "cmd /c exit 5", "echo never");
        RecordedStep step = step();

        StepResult result = windows.run(new RunScripts(lines.connection(), lines.scripts(), false, false, true), step);

        assertEnded(result, StepStatus.FAILED, "script_failed", "exit status 5", "line 5");
        assertThat(step.printed()).isEqualToNormalizingNewlines("one\ntwo :(\n");
    }

    @Test
    void scriptsOfEachKindRunInOrderUntilOneFails() throws Exception {
        RecordedStep step = new BundleBuilder()
                .file("a.BAT", "\ufeff@echo off\ngoto end\necho skipped\n:end\necho bat\n")
                .file("b.ps1", 0644, "'gr\u00fc\u00df \u4e16\u754c'\nexit 3\n".getBytes(UTF_16))
                .file("c.cmd", "@echo never\n")
                .step()
                .withTimeout(Duration.ofMinutes(3));

        StepResult result = windows.run(windows.target.scripts("a.BAT", "b.ps1", "c.cmd"), step);

        assertEnded(result, StepStatus.FAILED, "script_failed", "b.ps1", "exit status 3");
        assertThat(step.printed()).isEqualToNormalizingNewlines("bat\ngr\u00fc\u00df \u4e16\u754c\n");
    }

    @Test
    void uploadsArriveByteForByteWhereTheyDoOnUnix() throws Exception {
        byte[] noise = BundleBuilder.noise(3 << 20);
        BundleBuilder files = new BundleBuilder()
                .directory("site", 0755)
                .file("site/a [1].txt", "a\n")
                .directory("site/d\u00e9ep", 0755)
                .file("site/d\u00e9ep/noise", 0644, noise);
        String root = name + "/up/";
        windows.output(windows.target.content("old", "~\\" + name + "\\up\\it's 100%\\x.ini"), step());
        windows.output(windows.target.content("new", root + "it's 100%/x.ini"), step());
        windows.output(windows.target.content("", root + "made/"), step());
        windows.output(windows.target.source("site", root + "www"), files.step());
        windows.output(windows.target.source("site", root + "www"), files.step());
        windows.output(windows.target.source("site/", root + "made"), files.step());
        windows.output(windows.target.source("site/a [1].txt", root + "www/d\u00e9ep"), files.step());

        String listing = windows.powerShell(in("up") + """
                foreach ($file in [IO.Directory]::GetFiles("$pwd", '*', 'AllDirectories')) {
                    $file.Substring("$pwd".Length + 1).Replace('\\', '/') + ' ' + (Get-FileHash -LiteralPath $file).Hash.ToLower()
                }
                """);

        String a = " " + sha256("a\n".getBytes(UTF_8));
        String large = " " + sha256(noise);
        assertThat(listing.lines())
                .containsExactlyInAnyOrder(
                        "it's 100%/x.ini " + sha256("new".getBytes(UTF_8)),
                        "made/tf-file-content " + sha256(new byte[0]),
                        "made/a [1].txt" + a,
                        "made/d\u00e9ep/noise" + large,
                        "www/a [1].txt" + a,
                        "www/d\u00e9ep/a [1].txt" + a,
                        "www/d\u00e9ep/noise" + large,
                        "www/site/a [1].txt" + a,
                        "www/site/d\u00e9ep/noise" + large);
    }

    @Test
    void whatAScriptLeavesRunningOutlivesTheLoginAndDoesNotHoldUpTheStep() throws Exception {
        windows.powerShell(in("background") + START_CHILD);
        windows.cleanUp();
        windows.nextExecutor();

        assertThat(windows.powerShell(in("background") + CHILD_RUNS + "Set-Content end ''"))
                .isEqualTo("True\n");
    }

    @Test
    void cancellingEndsTheWholeProcessTree() throws Exception {
        RecordedStep step = stepWith("a.ps1", in("cancel") + START_CHILD + "'started'; Start-Sleep 300");
        Rig.Running running = windows.start(windows.target.scripts("a.ps1"), step);
        Rig.eventually(
                () -> step.printed().contains("started") && step.printed().contains("noise"));

        step.cancel();

        assertThat(running.result().status()).isEqualTo(StepStatus.CANCELLED);
        assertThat(windows.powerShell(in("cancel") + CHILD_RUNS)).isEqualTo("False\n");
    }

    @Test
    void anotherExecutorAttachesToAScriptThatRunsOnce() throws Exception {
        RunScripts work = windows.target.scripts("a.ps1");
        RecordedStep step = stepWith("a.ps1", in("attach") + """
                Add-Content runs 'x'; 'before'
                while (-not (Test-Path go)) { Start-Sleep -Milliseconds 50 }
                "after $(@(Get-Content runs).Count)"; exit 9
                """);
        Rig.Running first = windows.start(work, step);
        Rig.eventually(() -> step.printed().endsWith("\n"));
        first.interrupt();
        windows.nextExecutor();
        windows.output(windows.target.content("", name + "/attach/go"), step());
        windows.nextExecutor();

        RecordedStep again = step.reclaimed();

        assertThat(windows.run(work, again).exitStatus()).isEqualTo(9);
        assertThat(again.printed()).isEqualToNormalizingNewlines("before\nafter 1\n");
    }

    @Test
    void aServiceGetsItsEnvironmentComesBackAfterACrashAndIsRemoved() throws Exception {
        String text = "it's \"100%PATH%\" $x ^& gr\u00fc\u00df\nsecond line";
        windows.output(windows.target.content("", name + "/service/"), step());
        Service service = new Service(
                name,
                "echo started %N%\nset TEXT>seen\n" + waitForFile("crash") + "del crash\nexit /b 3",
                name + "/service",
                Map.of("N", "1", "TEXT", text),
                Service.Restart.ALWAYS,
                new Service.Readiness(
                        null,
                        null,
                        "if not \"%N%\"==\"1\" exit /b 1\nif not exist tf-file-content exit /b 1",
                        Duration.ofMinutes(1)));
        try {
            windows.output(windows.manage(Operation.INSTALL, service), step());
            ServiceStatus first = windows.status(service);
            assertThat(first).isEqualTo(new ServiceStatus(ServiceStatus.State.RUNNING, "task", first.pid(), 0, true));
            assertThat(environmentOf(first.pid(), "TEXT")).isEqualTo(text);

            windows.nextExecutor();
            windows.output(windows.manage(Operation.INSTALL, service), step());
            assertThat(windows.status(service)).as("an unchanged service").isEqualTo(first);

            windows.output(windows.target.content("", name + "/service/crash"), step());
            Rig.eventually(() -> windows.status(service).restarts() == 1);
            assertThat(windows.output(windows.manage(Operation.LOGS, service), step()))
                    .startsWith("started 1\nslipway: the process ended with exit status 3\n");
        } finally {
            windows.output(windows.manage(Operation.REMOVE, service), step());
        }
        assertThat(windows.status(service).state()).isEqualTo(ServiceStatus.State.ABSENT);
    }

    /** Lines of a batch file. */
    static String waitForFile(String file) {
        return ":wait\nif exist " + file + " goto found\nping -n 2 127.0.0.1 >nul\ngoto wait\n:found\n";
    }

    /** A variable as a running service's processes have it. */
    abstract String environmentOf(long pid, String variable) throws Exception;

    private static String sha256(byte[] bytes) throws Exception {
        return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
    }
}
