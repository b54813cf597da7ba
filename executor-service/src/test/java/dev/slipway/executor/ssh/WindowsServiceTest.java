package dev.slipway.executor.ssh;

import static dev.slipway.executor.ssh.Results.assertEnded;
import static dev.slipway.executor.ssh.Results.assertSucceeded;
import static dev.slipway.executor.ssh.WindowsClient.step;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import com.sun.net.httpserver.HttpServer;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.ManageService;
import dev.slipway.contracts.work.ManageService.Operation;
import dev.slipway.contracts.work.Reboot;
import dev.slipway.contracts.work.Service;
import dev.slipway.contracts.work.ServiceStatus;
import dev.slipway.contracts.work.ServiceStatus.State;
import dev.slipway.executor.ssh.fleet.Programs;
import dev.slipway.executor.ssh.fleet.SshFleet;
import dev.slipway.executor.ssh.fleet.WindowsStandIn;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;

/** Services on a Windows stand-in, beyond {@link WindowsContract}. */
@Execution(CONCURRENT)
class WindowsServiceTest {
    private static final String STAY = WindowsContract.waitForFile("never");

    @AutoClose
    private final SshFleet fleet = SshFleet.start(1, WindowsStandIn.host());

    @AutoClose
    private final WindowsClient windows = new WindowsClient(new Target(fleet, 0));

    private final Path home = fleet.host(0).home();

    private static Service service(String command, Service.Restart restart, Service.Readiness ready) {
        return new Service("web", command, null, Map.of(), restart, ready);
    }

    private static Service.Readiness whenFile(String file) {
        return new Service.Readiness(null, null, "if not exist " + file + " exit /b 1", Duration.ofMinutes(1));
    }

    private String doing(Operation operation, Service service) throws InterruptedException {
        return windows.output(windows.manage(operation, service), step());
    }

    @Test
    @Tag("slow")
    void aServiceIsChangedStoppedAndRestartedByItsOwnerAlone() throws Exception {
        Service first = service("echo x>one\n" + STAY, Service.Restart.ALWAYS, whenFile("one"));
        Service second = service("echo x>two\n" + STAY, Service.Restart.ALWAYS, whenFile("two"));
        doing(Operation.INSTALL, first);
        long pid = windows.status(first).pid();
        doing(Operation.INSTALL, second);
        assertThat(ProcessHandle.of(pid)).isEmpty();

        ManageService stranger =
                new ManageService(windows.target.connection(), false, Operation.REMOVE, second, "0b", 0);
        assertSucceeded(windows.run(stranger));
        assertEnded(windows.run(stranger.doing(Operation.STOP, 0)), StepStatus.FAILED, "service_absent");
        assertThat(windows.status(second).state()).isEqualTo(State.RUNNING);

        doing(Operation.STOP, second);
        assertThat(windows.status(second)).isEqualTo(new ServiceStatus(State.STOPPED, "task", null, 0, false));
        doing(Operation.RESTART, second);
        pid = windows.status(second).pid();

        doing(Operation.REMOVE, second);
        assertThat(ProcessHandle.of(pid)).isEmpty();
        assertThat(home.resolve("tasks")).isEmptyDirectory();
    }

    @Test
    void itsTaskHasNoTimeLimitAndStartsItAfterAReboot() throws Exception {
        Service service = service("echo x>up\n" + STAY, Service.Restart.ALWAYS, whenFile("up"));
        doing(Operation.INSTALL, service);
        assertThat(home.resolve("tasks/slipway-web-S-1-5-21-1-2-3-500"))
                .content()
                .contains("<BootTrigger>", "<ExecutionTimeLimit>PT0S<");

        Rig.Running reboot = windows.start(new Reboot(windows.target.connection(), false), step());
        Rig.eventually(() -> Files.exists(home.resolve("restart-requested")));
        fleet.host(0).reboot();

        assertSucceeded(reboot.result());
        assertThat(home.resolve("restart-requested")).hasContent("requested");
        assertThat(windows.status(service).state()).isEqualTo(State.FAILED);
        windows.powerShell(". $env:STAND_INS/stand-ins.ps1; Start-BootTask (Get-ChildItem tasks).Name");

        Rig.eventually(() -> windows.status(service).state() == State.RUNNING);
    }

    @Test
    @Tag("slow")
    void aServiceThatDiesFailsWithTheEndOfItsBoundedLog() throws Exception {
        Programs.write(home.resolve("much"), ("x".repeat(998) + "\r\n").repeat(11_000));
        Service service = service("type much\necho last words\nexit /b 2", Service.Restart.NEVER, whenFile("never"));
        RecordedStep step = step();

        assertEnded(windows.run(windows.manage(Operation.INSTALL, service), step), StepStatus.FAILED, "service_failed");

        assertThat(step.printed()).contains("last words", "exit status 2").hasLineCount(20);
        assertThat(windows.status(service).state()).isEqualTo(State.FAILED);
        for (String log : List.of("log", "log.1")) {
            assertThat(Files.size(home.resolve(".slipway/services/slipway-web.d/" + log)))
                    .isBetween(1L, 5L << 20);
        }
    }

    @Test
    void aStandardUserGetsAWarningAndReadinessIsChecked() throws Exception {
        Programs.write(home.resolve("standard-user"), "");
        Service plain = service("echo waiting\n" + STAY, Service.Restart.ON_FAILURE, null);
        assertThat(doing(Operation.INSTALL, plain)).contains("will not start again after a reboot");
        assertThat(windows.status(plain))
                .extracting(ServiceStatus::supervisor, ServiceStatus::startsAtBoot)
                .containsExactly("script", false);

        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/up", exchange -> {
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        server.start();
        try {
            int port = server.getAddress().getPort();
            String url = "http://127.0.0.1:" + port;
            Duration minute = Duration.ofMinutes(1);
            doing(
                    Operation.INSTALL,
                    service(plain.command(), plain.restart(), new Service.Readiness(port, null, null, minute)));
            doing(
                    Operation.INSTALL,
                    service(plain.command(), plain.restart(), new Service.Readiness(null, url + "/up", null, minute)));
            Service missing = service(
                    plain.command(),
                    plain.restart(),
                    new Service.Readiness(null, url + "/missing", null, Duration.ofSeconds(1)));

            assertEnded(
                    windows.run(windows.manage(Operation.INSTALL, missing)),
                    StepStatus.FAILED,
                    "service_not_ready",
                    "1s");
        } finally {
            server.stop(0);
        }
    }
}
