package dev.slipway.executor.ssh;

import static dev.slipway.executor.ssh.Results.assertSucceeded;
import static dev.slipway.executor.ssh.Rig.AWAIT_GO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.slipway.contracts.work.RunScripts;
import dev.slipway.executor.ssh.fleet.SystemdHost;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A host whose systemd ends a login's processes at logout. */
@Execution(CONCURRENT)
@ResourceLock("the host of LogoutTest")
class LogoutTest {
    private static final String LOGGED_OUT = "! systemctl list-units --no-legend 'session-*.scope' | grep scope";

    @AutoClose
    private static SystemdHost host;

    @AutoClose
    private final SystemdRig rig = new SystemdRig(host);

    private final RecordedStep step = new RecordedStep();

    @BeforeAll
    static void boot() {
        host = SystemdHost.start();
        host.sh("printf 'KillUserProcesses=yes\\nUserStopDelaySec=0\\n' >>/etc/systemd/logind.conf"
                + " && systemctl restart systemd-logind");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theScriptAndWhatItStartsSurvive(boolean sudo) throws Exception {
        host.allowSudo();
        host.sh("loginctl disable-linger app");
        rig.target.sudo = sudo;
        RunScripts work = rig.target.inline("sleep 600 & echo $! >pid", AWAIT_GO, "echo after");
        rig.start(work, step);
        rig.await("test -s pid");
        rig.nextExecutor();
        rig.await(LOGGED_OUT);
        host.sh("touch /home/app/go");

        RecordedStep again = step.reclaimed();
        assertSucceeded(rig.run(work, again));
        assertThat(again.printed()).isEqualTo("after\n");
        assertThat(again.notices()).hasSize(sudo ? 0 : 1).allMatch(notice -> notice.contains("Lingering"));
        rig.nextExecutor();
        rig.await(LOGGED_OUT);
        host.sh("kill $(cat /home/app/pid)");
    }

    @Test
    void whereTheUserMayNotLingerTheStepWarns() throws Exception {
        host.sh("loginctl disable-linger app && systemctl mask --now polkit");
        try {
            assertSucceeded(rig.run(rig.target.inline("sleep 600 & echo $! >pid"), step));
            assertThat(step.notices()).singleElement().asString().contains("KillUserProcesses", "will not survive");
            rig.nextExecutor();
            rig.await("! kill -0 $(cat pid)");
        } finally {
            host.sh("systemctl unmask polkit");
        }
    }
}
