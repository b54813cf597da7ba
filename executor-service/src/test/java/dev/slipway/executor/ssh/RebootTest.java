package dev.slipway.executor.ssh;

import static dev.slipway.executor.ssh.Results.assertEnded;
import static dev.slipway.executor.ssh.Results.assertSucceeded;
import static dev.slipway.executor.ssh.Rig.AWAIT_GO;
import static dev.slipway.executor.ssh.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.Reboot;
import dev.slipway.contracts.work.RunScripts;
import dev.slipway.executor.ssh.fleet.SystemdHost;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Declared and undeclared reboots of a host with real systemd. */
@Execution(CONCURRENT)
@ResourceLock("the host of RebootTest")
class RebootTest {
    @AutoClose
    private static SystemdHost host;

    @AutoClose
    private final SystemdRig rig = new SystemdRig(host);

    private final RecordedStep step = new RecordedStep().withTimeout(Duration.ofMinutes(2));
    private final String firstBoot = host.bootId();

    @BeforeAll
    static void boot() {
        host = SystemdHost.start();
    }

    private Reboot reboot() {
        return new Reboot(rig.target.connection(), true);
    }

    /** Puts a script in the place of the host's {@code reboot}, for one call. */
    private static void rebootIsOnce(String script) {
        host.sh("printf '#!/bin/sh\\nrm $0\\n" + script
                + "\\n' >/usr/local/sbin/reboot; chmod +x /usr/local/sbin/reboot");
    }

    @Test
    void aRebootBetweenTwoScriptsWaitsForOtherResourcesAndHoldsThemBack() throws Exception {
        host.allowSudo("s3same");
        rig.target.sudoPassword = "s3same";
        Rig.Running other = rig.start(rig.target.inline("touch began", AWAIT_GO), new RecordedStep());
        rig.await("test -e began");
        rig.nextBatch();
        rig.sh("true");
        Rig.Running rebooting = rig.start(reboot(), step);
        eventually(() -> !step.notices().isEmpty());
        assertThat(step.notices().getFirst()).startsWith("Waiting for the other steps");
        host.sh("touch /home/app/go");
        assertSucceeded(other.result());
        eventually(() -> !step.printed().isEmpty());
        rig.nextBatch();
        String secondBoot = rig.sh("cat /proc/sys/kernel/random/boot_id").strip();

        assertSucceeded(rebooting.result());
        host.awaitBootAfter(firstBoot);
        assertThat(secondBoot).isEqualTo(host.bootId());
    }

    @Test
    void whicheverExecutorDiesItRebootsOnceAndTheNextStepRuns() throws Exception {
        host.allowSudo();
        host.sh("install -o app /dev/null /home/app/ledger");
        rebootIsOnce("echo asked >>ledger; " + AWAIT_GO + "; rm -rf /root/.slipway; exec /sbin/reboot");
        rig.start(reboot(), step);
        rig.await("test -s ledger");
        rig.nextExecutor();
        RecordedStep second = step.reclaimed();
        rig.start(reboot(), second);
        eventually(() -> !second.rememberedHosts().isEmpty());
        rig.nextExecutor();
        host.sh("touch /home/app/go");
        host.awaitBootAfter(firstBoot);
        String secondBoot = host.bootId();

        RecordedStep third = second.reclaimed();
        assertSucceeded(rig.run(reboot(), third));
        RecordedStep next = third.sibling();
        assertSucceeded(rig.run(rig.target.inline("echo next >>ledger"), next));

        rig.nextExecutor();
        assertSucceeded(rig.run(reboot(), third.reclaimed()));
        assertSucceeded(rig.run(rig.target.inline("echo next >>ledger"), next.reclaimed()));
        assertThat(host.sh("cat /home/app/ledger")).isEqualTo("asked\nnext\n");
        assertThat(host.bootId()).isEqualTo(secondBoot);
    }

    @Test
    void aRefusalIsReportedAtOnce() throws Exception {
        assertEnded(rig.run(reboot()), StepStatus.FAILED, "sudo_failed");
        assertEnded(rig.run(new Reboot(rig.target.connection(), false)), StepStatus.FAILED, "reboot_refused");
        host.allowSudo();
        rebootIsOnce("echo Operation inhibited; exit 1");
        assertEnded(rig.run(reboot()), StepStatus.FAILED, "reboot_refused", "status 1: Operation inhibited");
        assertThat(host.bootId()).isEqualTo(firstBoot);
    }

    @Test
    void aHostThatStaysUpIsNotTakenForBack() throws Exception {
        rig.target.user = "root";
        host.sh("ln -s /usr/bin/true /usr/local/sbin/reboot");
        try {
            assertEnded(rig.run(reboot(), step.withTimeout(Duration.ofSeconds(3))), StepStatus.FAILED, "timeout");
        } finally {
            host.sh("rm /usr/local/sbin/reboot");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {":", "trap 'exit 1' TERM"})
    void aRebootInsideAScriptInterruptsItAndIsNotTriedAgain(String preparation) throws Exception {
        host.allowSudo();
        rig.retries = 2;
        RunScripts work = rig.target.inline(preparation, "echo ran >>ledger", "sudo reboot", "sleep 600");
        assertEnded(rig.run(work, step), StepStatus.INTERRUPTED, "host_rebooted", "provisioner \"reboot\"");
        host.awaitBootAfter(firstBoot);
        assertThat(host.sh("cat /home/app/ledger")).isEqualTo("ran\n");
    }
}
