package dev.slipway.executor.ssh;

import static dev.slipway.executor.ssh.Results.assertEnded;
import static dev.slipway.executor.ssh.Results.assertSucceeded;
import static dev.slipway.executor.ssh.Rig.AWAIT_GO;
import static dev.slipway.executor.ssh.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.RunScripts;
import dev.slipway.executor.ssh.fleet.SystemdHost;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code sudo} and {@code sudo_password}, with the real sudo. */
@Execution(CONCURRENT)
@ResourceLock("the host of SudoTest")
class SudoTest {
    private static final String PASSWORD = "s3same $x \"%s\\ \u00e9";

    /** Prints wherever the password can be read. The brackets keep it from finding itself. */
    private static final String SEARCH = "grep -ls 's3sam[e]' /proc/[0-9]*/cmdline /proc/[0-9]*/environ;"
            + " grep -rlsa -D skip 's3sam[e]' /home /root /tmp /var/tmp /var/log /run/log /dev/shm; true";

    @AutoClose
    private static SystemdHost host;

    @AutoClose
    private final SystemdRig rig = new SystemdRig(host);

    private final RecordedStep step = new RecordedStep();

    @BeforeAll
    static void boot() {
        host = SystemdHost.start();
    }

    private void withPassword() {
        host.allowSudo(PASSWORD);
        defaults("timestamp_timeout=0");
        rig.target.sudoPassword = PASSWORD;
    }

    private static void defaults(String setting) {
        host.sh("echo 'Defaults " + setting + "' >>/etc/sudoers.d/defaults");
    }

    @Test
    void scriptsAndUploadsAreRootsInTheUsersHomeAndAreCleanedUp() throws Exception {
        host.allowSudo();
        rig.target.sudo = true;
        // A password that sudo does not ask for must not be taken for a command.
        rig.target.sudoPassword = "touch leaked";
        assertThat(rig.sh("echo $(id -u) $PWD ~", "sleep 600 & echo $! >pid")).isEqualTo("0 /home/app /home/app\n");
        assertSucceeded(rig.run(rig.target.content("x".repeat(100_000), "/etc/new/app.conf")));
        assertSucceeded(rig.run(rig.target.content("one", "~/a")));
        assertSucceeded(rig.run(rig.target.content("two", "b")));
        rig.target.sudo = false;
        assertThat(rig.sh("id -un; ls; stat -c '%U %s' /etc/new/app.conf a b"))
                .isEqualTo("app\na\nb\npid\nroot 100000\nroot 3\nroot 3\n");

        String stored = "find /root/.slipway -type f -size +0 -newer /etc/sudoers.d/test";
        assertThat(host.sh(stored)).isNotEmpty();
        rig.cleanUp();
        assertThat(host.sh(stored + "; find /home/app/.slipway -user root")).isEmpty();
        rig.nextExecutor();
        host.sh("kill $(cat /home/app/pid)");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void thePasswordIsNowhereOnTheHostAndAnotherExecutorAttaches(boolean ours) throws Exception {
        withPassword();
        rig.target.sudo = ours;
        RunScripts work = rig.target.inline(
                "echo ran >>ledger", "sudo id -u | sudo -u root cat", AWAIT_GO, "echo piped | sudo tee /etc/piped");
        rig.start(work, step);
        eventually(() -> !step.printed().isEmpty());
        assertThat(host.sh(SEARCH)).isEmpty();
        rig.nextExecutor();
        host.sh("touch /home/app/go");
        RecordedStep again = step.reclaimed();
        assertSucceeded(rig.run(work, again));
        assertThat(again.printed()).isEqualTo("0\npiped\n");
        assertThat(host.sh("cat /home/app/ledger")).isEqualTo("ran\n");
        rig.nextExecutor();
        rig.await("! pgrep -f 'slipway-ste[p]'");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aCancelEndsRootsProcesses(boolean ours) throws Exception {
        withPassword();
        rig.target.sudo = ours;
        Rig.Running running = rig.start(rig.target.inline("sudo sh -c 'echo $$ >pid; exec sleep 600'"), step);
        rig.await("test -s pid");
        step.cancel();
        assertThat(running.result().status()).isEqualTo(StepStatus.CANCELLED);
        rig.await("! kill -0 $(cat pid)");
    }

    @Test
    void eachRefusalNamesItsRemedy() throws Exception {
        host.allowSudo(PASSWORD);
        defaults("timestamp_timeout=0");
        assertEnded(rig.run(rig.target.inline("sudo true")), StepStatus.FAILED, "script_failed", "Set sudo_password");
        rig.target.pty = true;
        assertEnded(rig.run(rig.target.inline("sudo true")), StepStatus.FAILED, "script_failed", "Set sudo_password");
        rig.target.sudo = true;
        assertEnded(rig.run(rig.target.inline("true")), StepStatus.FAILED, "sudo_failed", "Set sudo_password");
        rig.target.sudoPassword = "wrong";
        assertEnded(rig.run(rig.target.inline("true")), StepStatus.FAILED, "sudo_failed", "refused the connection's");
        rig.target.sudoPassword = "two\nlines";
        assertEnded(rig.run(rig.target.inline("true")), StepStatus.FAILED, "bad_connection", "chomp");
        host.sh("rm /etc/sudoers.d/test");
        rig.target.sudoPassword = PASSWORD;
        assertEnded(rig.run(rig.target.inline("true")), StepStatus.FAILED, "sudo_failed", "sudoers");
    }

    @Test
    void requirettyAsksForPtyOnlyOfAScriptsOwnSudo() throws Exception {
        withPassword();
        defaults("requiretty");
        assertEnded(rig.run(rig.target.inline("sudo id -u")), StepStatus.FAILED, "script_failed", "Set pty = true");
        rig.target.pty = true;
        assertThat(rig.sh("sudo id -u").strip()).isEqualTo("0");
        rig.target.sudo = true;
        assertThat(rig.sh("test -t 1 && id -u")).isEqualTo("0\n");
        assertSucceeded(rig.run(rig.target.content("x".repeat(100_000), "/etc/tty.conf")));
        assertThat(host.sh("wc -c </etc/tty.conf")).isEqualTo("100000\n");
    }

    @Test
    void rootNeedsNoSudo() throws Exception {
        host.sh("mv /usr/bin/sudo /usr/bin/sudo.away");
        try {
            rig.target.sudo = true;
            assertEnded(rig.run(rig.target.inline("true")), StepStatus.FAILED, "sudo_failed", "has no sudo");
            rig.target.user = "root";
            assertThat(rig.sh("id -u")).isEqualTo("0\n");
        } finally {
            host.sh("mv /usr/bin/sudo.away /usr/bin/sudo");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aGroupAddedInOneProvisionerIsInEffectInTheNext(boolean ours) throws Exception {
        host.allowSudo();
        String group = "docker" + ours;
        assertThat(rig.sh("id -Gn")).doesNotContain(group);
        rig.target.sudo = ours;
        rig.sh("sudo groupadd " + group, "sudo usermod -aG " + group + " app");
        rig.target.sudo = false;
        assertThat(rig.sh("id -Gn")).contains(group);
    }
}
