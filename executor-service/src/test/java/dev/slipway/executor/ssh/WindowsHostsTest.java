package dev.slipway.executor.ssh;

import static dev.slipway.executor.ssh.Results.assertEnded;
import static dev.slipway.executor.ssh.WindowsClient.step;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.executor.ssh.fleet.FaultyLink;
import dev.slipway.executor.ssh.fleet.HostOptions;
import dev.slipway.executor.ssh.fleet.SshFleet;
import dev.slipway.executor.ssh.fleet.WindowsStandIn;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;

/** Windows stand-ins that are set up in other ways. */
@Execution(CONCURRENT)
class WindowsHostsTest {
    @Test
    void powerShellCanBeTheLoginShell() throws Exception {
        assumeTrue(SshFleet.canIsolate(), "this machine allows no user namespaces");
        HostOptions options = WindowsStandIn.withoutWine().withLoginShell(WindowsStandIn.powerShell());
        try (SshFleet fleet = SshFleet.start(1, options);
                WindowsClient windows = new WindowsClient(new Target(fleet, 0))) {
            windows.output(windows.target.content("sent", "a/b"), step());

            assertThat(windows.powerShell("Get-Content a/b")).isEqualTo("sent\n");
        }
    }

    @Test
    void withoutSftpScriptsRunAndAnUploadSaysWhatIsMissing() throws Exception {
        try (SshFleet fleet = SshFleet.start(1, WindowsStandIn.withoutWine().withConfig());
                WindowsClient windows = new WindowsClient(new Target(fleet, 0))) {
            assertEnded(
                    windows.run(windows.target.content("", "a")), StepStatus.FAILED, "upload_failed", "Subsystem sftp");
            assertThat(windows.powerShell("1 + 1")).isEqualTo("2\n");
        }
    }

    @Test
    void aCutUploadIsSentAgainAndLeavesNothingBehind() throws Exception {
        byte[] noise = BundleBuilder.noise(4 << 20);
        try (SshFleet fleet = SshFleet.start(1, WindowsStandIn.withoutWine());
                FaultyLink link = new FaultyLink(fleet.host(0));
                WindowsClient windows = new WindowsClient(new Target(fleet, 0))) {
            windows.target.port = link.port();
            link.cutAfter(2 << 20);

            windows.output(
                    windows.target.source("big", "up/big"),
                    new BundleBuilder().file("big", 0644, noise).step());
            windows.cleanUp();

            Path directory = fleet.host(0).home().resolve("up");
            assertThat(link.cuts()).isEqualTo(1);
            assertThat(directory.resolve("big")).hasBinaryContent(noise);
            assertThat(directory.toFile().list()).containsExactly("big");
        }
    }
}
