package dev.slipway.executor.ssh;

import static dev.slipway.contracts.api.StepStatus.FAILED;
import static dev.slipway.contracts.work.ManageService.Operation.INSTALL;
import static dev.slipway.contracts.work.ManageService.Operation.LOGS;
import static dev.slipway.contracts.work.ManageService.Operation.REMOVE;
import static dev.slipway.contracts.work.ManageService.Operation.RESTART;
import static dev.slipway.contracts.work.ManageService.Operation.STOP;
import static dev.slipway.executor.ssh.Results.assertEnded;
import static dev.slipway.executor.ssh.Rig.eventually;
import static dev.slipway.executor.ssh.ServiceHost.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.slipway.contracts.work.Service;
import dev.slipway.contracts.work.ServiceStatus;
import dev.slipway.contracts.work.ServiceStatus.State;
import dev.slipway.executor.ssh.fleet.SystemdHost;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Services on a machine with real systemd. */
@Execution(CONCURRENT)
final class SystemdServiceTest {
    private static final String AWKWARD = "k3y-9q 'a' \"b\" \\n \\ %h %% $HOME ${x} `id`\r\nEND\n";
    private static final String FETCH =
            "python3 -c 'import urllib.request as r; print(r.urlopen(\"http://127.0.0.1:8080/page\").read().decode(), end=\"\")'";

    @AutoClose
    private SystemdHost machine;

    @BeforeEach
    void boot() {
        machine = SystemdHost.start();
    }

    @ParameterizedTest
    @CsvSource({"root, false, systemd, root", "app, false, systemd-user, app", "app, true, systemd, root"})
    void itOutlivesLogoutAKillAndARebootUntilItIsRemoved(String login, boolean sudo, String supervisor, String runsAs)
            throws Exception {
        killAtLogout();
        ServiceHost web = service(login);
        if (sudo) {
            machine.allowSudo("open sesame");
            web.target.sudo = true;
            web.target.sudoPassword = "open sesame";
        }
        machine.sh("install -d -o " + login + " ~" + login + "/'a %h $b \"c\\'");
        web.directory = "a %h $b \"c\\";
        web.environment = Map.of("TEXT", AWKWARD);
        web.command = """
                printf '%s %s' "$(id -un)" "$TEXT" >page
                echo serving
                (env -i setsid sleep 600 &)
                exec python3 -m http.server 8080 --bind 127.0.0.1""";
        web.ready = ServiceHost.http("http://127.0.0.1:8080/page", PATIENCE);

        web.run(INSTALL);
        assertThat(web.step.notices()).noneMatch(notice -> notice.contains("reboot"));
        awaitLogout();
        assertThat(machine.sh(FETCH)).isEqualTo(runsAs + " " + AWKWARD);
        ServiceStatus first = web.status();
        assertThat(first).isEqualTo(new ServiceStatus(State.RUNNING, supervisor, first.pid(), 0, true));
        assertThat(web.run(LOGS)).contains("serving\n");
        eventually(() -> machine.sh("journalctl -t web -o cat").contains("serving\n"));
        assertThat(machine.sh("ps -Aww -o args; systemctl show 'slipway-*'; cat /etc/systemd/system/slipway-* "
                        + "/home/app/.config/systemd/user/slipway-* 2>&1 || true"))
                .contains("Description=web")
                .doesNotContain("k3y-9q");
        assertThat(machine.sh(
                        "runuser -u nobody -- grep -rls --exclude=page k3y-9q /var/lib /home /root /etc /tmp || true"))
                .isEmpty();

        web.run(INSTALL);
        assertThat(web.status()).isEqualTo(first);

        machine.sh("kill -9 " + first.pid());
        eventually(() -> web.status().restarts() == 1 && machine.succeeds(FETCH));
        assertThat(machine.sh("pgrep -cxf 'sleep 600'")).isEqualTo("1\n");

        machine.reboot();
        eventually(() -> machine.succeeds(FETCH));

        web.run(REMOVE);
        assertThat(web.status().state()).isEqualTo(State.ABSENT);
        assertThat(machine.succeeds("pgrep -f '^(sleep 600|python3 -m http|dd )'"))
                .isFalse();
        assertThat(machine.sh("find /etc/systemd /var/lib /home /root -name 'slipway-web*' -o -name web"))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"root", "app"})
    void itIsChangedStoppedAndRestartedAndOneThatDiesStaysDown(String login) throws Exception {
        ServiceHost web = service(login);
        web.command = "exec python3 -m http.server 8080 --bind 127.0.0.1";
        web.ready = ServiceHost.port(8080, PATIENCE);
        web.run(INSTALL);
        Long first = web.status().pid();

        web.restart = Service.Restart.NEVER;
        web.run(INSTALL);
        assertThat(web.status().pid()).isNotNull().isNotEqualTo(first);
        machine.sh("kill -9 " + web.status().pid());
        web.awaitState(State.FAILED);

        web.run(RESTART);
        assertThat(web.status().state()).isEqualTo(State.RUNNING);
        web.run(STOP);
        assertThat(web.status()).extracting("state", "pid", "startsAtBoot").containsExactly(State.STOPPED, null, false);
        machine.sh("systemctl " + (login.equals("root") ? "" : "--user -M app@ ") + "start slipway-web");
        eventually(() -> web.status().pid() != null && machine.succeeds("ss -ltn | grep :8080"));

        web.restart = Service.Restart.ALWAYS;
        web.command = "echo no database >&2; exit 3";
        assertEnded(web.attempt(INSTALL), FAILED, "service_failed", "\"web\" ended before it was ready");
        assertThat(web.step.printed()).contains("no database\n", "exit status 3");
        assertThat(web.status()).extracting("state", "pid", "startsAtBoot").containsExactly(State.FAILED, null, false);
    }

    @Test
    void whereLingeringIsDeniedAScriptSupervisesUnlessLogoutWouldKillIt() throws Exception {
        machine.sh("systemctl mask --now polkit.service");
        ServiceHost web = service(SystemdHost.USER);
        web.command = "exec python3 -m http.server 8080 --bind 127.0.0.1";
        web.ready = ServiceHost.port(8080, PATIENCE);

        web.run(INSTALL);
        assertThat(web.step.notices())
                .singleElement()
                .asString()
                .contains("not return after a reboot", "enable-linger");
        assertThat(web.status())
                .extracting("state", "supervisor", "startsAtBoot")
                .containsExactly(State.RUNNING, "script", false);

        machine.sh("loginctl enable-linger app");
        web.run(INSTALL);
        assertThat(web.status().supervisor()).isEqualTo("systemd-user");
        assertThat(machine.succeeds("pgrep -f 'control [s]upervise'")).isFalse();

        machine.sh("usermod -aG staff app");
        web.run(INSTALL);
        assertThat(web.step.notices()).singleElement().asString().contains("lacks a group");

        web.run(REMOVE);
        machine.sh("loginctl disable-linger app");
        killAtLogout();
        assertEnded(web.attempt(INSTALL), FAILED, "service_failed", "KillUserProcesses", "sudo = true");
    }

    @Test
    void aMachineThatSharesTheHomeKeepsItsUnit() throws Exception {
        String unit = "/home/app/.config/systemd/user/slipway-web.service";
        String theirs = "[Unit]\nConditionHost=0123456789abcdef0123456789abcdef\n";
        machine.sh("runuser -u app -- sh -c \"mkdir -p /home/app/.config/systemd/user && printf '%s' >%s\""
                .formatted(theirs, unit));
        ServiceHost web = service(SystemdHost.USER);
        web.command = "exec python3 -m http.server 8080 --bind 127.0.0.1";
        web.ready = ServiceHost.port(8080, PATIENCE);

        web.run(INSTALL);
        assertThat(web.status().supervisor()).isEqualTo("systemd-user");
        web.run(REMOVE);

        assertThat(machine.sh("cat /home/app/.config/systemd/user/slipway-*")).isEqualTo(theirs);
    }

    private ServiceHost service(String login) {
        return new ServiceHost(new Target(machine, login));
    }

    private void killAtLogout() {
        machine.sh("printf 'KillUserProcesses=yes\\nKillExcludeUsers=\\n' >>/etc/systemd/logind.conf"
                + " && systemctl restart systemd-logind");
    }

    private void awaitLogout() {
        eventually(() -> machine.sh("loginctl list-sessions --no-legend").isBlank());
    }
}
