package dev.slipway.executor.ssh;

import static dev.slipway.executor.ssh.WindowsClient.step;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.slipway.contracts.work.ManageService.Operation;
import dev.slipway.contracts.work.Reboot;
import dev.slipway.contracts.work.Service;
import dev.slipway.contracts.work.ServiceStatus;
import dev.slipway.executor.ssh.fleet.Programs;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** The contract on the Windows host that the environment names, and what only Windows can show. See docs/windows.md. */
@EnabledIfEnvironmentVariable(
        named = "WINDOWS_TEST_HOST",
        matches = ".+",
        disabledReason = "WINDOWS_TEST_HOST names no host")
class RealWindowsTest extends WindowsContract {
    @Override
    Target startHost() {
        Map<String, String> environment = System.getenv();
        Target target = new Target(
                environment.get("WINDOWS_TEST_HOST"),
                Integer.parseInt(environment.getOrDefault("WINDOWS_TEST_PORT", "22")),
                environment.getOrDefault("WINDOWS_TEST_USER", "Administrator"));
        target.password = environment.get("WINDOWS_TEST_PASSWORD");
        String keyFile = environment.get("WINDOWS_TEST_KEY_FILE");
        target.privateKey = keyFile == null ? null : Programs.read(Path.of(keyFile));
        return target;
    }

    @Override
    void stopHost() throws InterruptedException {
        windows.cmd("rmdir /s /q " + name, "exit /b 0");
        windows.cleanUp();
    }

    @Override
    String environmentOf(long pid, String variable) throws InterruptedException {
        return windows.powerShell(
                        in("service")
                                + "while (-not (Test-Path seen) -or -not (Get-Content seen)) { Start-Sleep 1 }\nGet-Content -Encoding UTF8 seen")
                .strip()
                .substring(variable.length() + 1);
    }

    @Test
    void batchFilesAreUtf8AndKeepAWholeExitStatus() throws Exception {
        assertThat(windows.cmd("echo gr\u00fc\u00df \u4e16\u754c")).isEqualTo("gr\u00fc\u00df \u4e16\u754c\n");
        assertThat(windows.run(windows.target.inline("exit /b 3010")).exitStatus())
                .isEqualTo(3010);
        assertThat(windows.run(windows.target.inline("exit /b -5")).exitStatus())
                .isEqualTo(-5);
    }

    @Test
    void aDriveLetterIsUnderstoodAndOnlyTheJournalIsPrivate() throws Exception {
        String directory = windows.powerShell(in("drive") + "\"$pwd\"").strip();
        windows.output(windows.target.content("sent", directory + "\\a/b.txt"), step());

        assertThat(windows.powerShell(in("drive") + """
                        Get-Content a/b.txt
                        (Get-Acl a/b.txt).AreAccessRulesProtected
                        (Get-Acl ~/.slipway).AreAccessRulesProtected
                        """)).isEqualTo("sent\nFalse\nTrue\n");
    }

    @Test
    void startAndStartProcessOutliveTheLogin() throws Exception {
        windows.output(windows.target.content("""
                param($Name)
                Set-Location $PSScriptRoot
                for ($i = 0; $i -lt 300 -and -not (Test-Path go); $i++) { Start-Sleep 1 }
                Set-Content $Name ''
                """, name + "/jobs/job.ps1"), step());
        String arguments = "-ExecutionPolicy Bypass -File " + name + "\\jobs\\job.ps1";
        windows.cmd("start /b \"first\" powershell.exe " + arguments + " first");
        windows.cmd("powershell.exe Start-Process powershell -ArgumentList '" + arguments + " second'");
        windows.nextExecutor();

        windows.powerShell(
                in("jobs") + "Set-Content go ''; while ((Test-Path first, second) -contains $false) { Start-Sleep 1 }");
    }

    @Test
    void taskSchedulerReplacesAKilledSupervisor() throws Exception {
        Service service = idle("killed");
        try {
            windows.output(windows.manage(Operation.INSTALL, service), step());
            Long pid = windows.status(service).pid();

            assertThat(windows.powerShell("""
                            Stop-Process -Force -Id (Get-CimInstance Win32_Process -Filter 'ProcessId = %d').ParentProcessId
                            while (Get-Process -Id %1$d -ErrorAction Ignore) { Start-Sleep 1 }
                            (Get-ScheduledTask 'slipway-%s-*').Settings.ExecutionTimeLimit
                            """.formatted(pid, service.name()))).isEqualTo("PT0S\n");

            awaitRunning(service);
        } finally {
            windows.output(windows.manage(Operation.REMOVE, service), step());
        }
    }

    @Test
    @EnabledIfEnvironmentVariable(
            named = "WINDOWS_TEST_REBOOT",
            matches = "true",
            disabledReason = "the host may not be rebooted")
    void aServiceIsBackAfterAReboot() throws Exception {
        Service service = idle("reboot");
        try {
            windows.output(windows.manage(Operation.INSTALL, service), step());

            windows.output(new Reboot(windows.target.connection(), false), step().withTimeout(Duration.ofMinutes(15)));

            awaitRunning(service);
        } finally {
            windows.output(windows.manage(Operation.REMOVE, service), step());
        }
    }

    private Service idle(String suffix) {
        return new Service(
                name + "-" + suffix, waitForFile(name + "-never"), null, Map.of(), Service.Restart.ALWAYS, null);
    }

    private void awaitRunning(Service service) {
        await().pollInSameThread()
                .pollInterval(Duration.ofSeconds(2))
                .atMost(Duration.ofMinutes(3))
                .until(() -> windows.status(service).state() == ServiceStatus.State.RUNNING);
    }
}
