package dev.slipway.executor.ssh;

import static dev.slipway.executor.ssh.Results.assertSucceeded;
import static dev.slipway.executor.ssh.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.executor.ssh.fleet.SshFleet;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;

/** A small host: Dropbear, no SFTP, and no programs but BusyBox's. */
@Execution(CONCURRENT)
class DropbearTest {
    @AutoClose
    private Rig rig;

    @BeforeEach
    void startHost(@TempDir Path scratch) {
        rig = new Rig(HostKind.BUSYBOX.options(scratch).withDropbear(HostKind.program("dropbear")));
    }

    @Test
    void filesAndFoldersArriveWithTheirModes() throws Exception {
        byte[] noise = BundleBuilder.noise(3_000_000);
        BundleBuilder files =
                new BundleBuilder().file("site/big", 0600, noise).file("site/bin/run", 0755, BundleBuilder.noise(300));

        assertSucceeded(rig.run(rig.target.source("site", "~/missing/www"), files.step()));

        assertThat(rig.file("missing/www/big")).hasBinaryContent(noise);
        assertThat(rig.file("missing/www/bin/run")).hasBinaryContent(BundleBuilder.noise(300));
        assertThat(Rig.mode(rig.file("missing/www/bin/run"))).isEqualTo("rwxr-xr-x");
        assertThat(rig.sh("readlink \"$(command -v head)\"")).contains("busybox");
    }

    @Test
    void aBackgroundProcessSurvivesTheLogout() throws Exception {
        rig.target.reuse = false;
        rig.sh("sleep 600 & echo $! >pid");

        rig.batch().close();
        eventually(() -> !rig.host.hasConnections());

        assertThat(rig.isRunning("pid")).isTrue();
    }

    @Test
    void aScriptOutlivesItsConnectionAndCanBeCancelled() throws Exception {
        RecordedStep step = new RecordedStep();
        Rig.Running running = rig.start(
                rig.target.inline("echo $$ >pid", "echo before", Rig.AWAIT_GO, "echo after", "sleep 600"), step);
        eventually(() -> step.printed().contains("before"));

        rig.host.cutConnections();
        rig.go();
        eventually(() -> step.printed().contains("after"));
        step.cancel();

        assertThat(running.result().status()).isEqualTo(StepStatus.CANCELLED);
        assertThat(step.printed()).startsWith("before\nafter\n");
        assertThat(rig.isRunning("pid")).isFalse();
        assertThat(rig.host.logins()).isGreaterThan(1);
    }

    @Test
    void itTakesAPasswordShowsItsKeyAndServesAsABastion() throws Exception {
        rig.target.privateKey = null;
        rig.target.password = SshFleet.PASSWORD;
        rig.target.hostKey = rig.host.hostKey();
        rig.target.bastion = new Target(rig.fleet, 0);

        assertThat(rig.sh("seq 200000")).hasLineCount(200_000);
        assertThat(rig.host.logins()).isEqualTo(2);
    }
}
