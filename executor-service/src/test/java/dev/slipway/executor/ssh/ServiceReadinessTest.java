package dev.slipway.executor.ssh;

import static dev.slipway.contracts.api.StepStatus.CANCELLED;
import static dev.slipway.contracts.api.StepStatus.FAILED;
import static dev.slipway.contracts.work.ManageService.Operation.INSTALL;
import static dev.slipway.executor.ssh.Results.assertEnded;
import static dev.slipway.executor.ssh.Results.assertSucceeded;
import static dev.slipway.executor.ssh.Rig.eventually;
import static dev.slipway.executor.ssh.ServiceHost.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import com.sun.net.httpserver.HttpServer;
import dev.slipway.contracts.work.ServiceStatus.State;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.ssh.fleet.HostOptions;
import dev.slipway.executor.ssh.fleet.Programs;
import dev.slipway.executor.ssh.fleet.SshFleet;
import dev.slipway.executor.ssh.fleet.SshHost;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;

/** When the installing of a service succeeds, and what is left when it does not. */
@Execution(CONCURRENT)
final class ServiceReadinessTest {
    private static final Duration BRIEF = Duration.ofSeconds(1);

    @AutoClose
    private SshFleet fleet;

    private SshHost host;
    private ServiceHost web;

    @Test
    void oneThatDiesFailsWithItsLastOutputAndIsNotStartedAgain() throws Exception {
        start(HostOptions.plain());
        web.command = "echo first attempt";
        web.ready = ServiceHost.check("false", PATIENCE);
        assertEnded(web.attempt(INSTALL), FAILED, "service_failed", "must stay in the foreground");

        web.command = "seq 100; echo no database >&2; exit 3";
        web.ready = null;
        assertEnded(web.attempt(INSTALL), FAILED, "service_failed", "ended before it was ready");
        assertThat(web.step.printed())
                .contains("100\nno database\n", "exit status 3")
                .doesNotContain("first attempt");
        assertLeftStopped();
    }

    @Test
    void aCommandIsTriedWithTheServicesEnvironmentAndDirectory() throws Exception {
        start(HostOptions.plain());
        web.directory = Files.createDirectory(host.home().resolve("app")).toString();
        web.environment = Map.of("FLAG", "up");
        web.command = "until [ -e asked ]; do sleep 0.05; done; touch up; exec sleep 600";
        web.ready = ServiceHost.check("test -e \"$FLAG\" || { touch asked; false; }", PATIENCE);
        web.run(INSTALL);
        assertThat(host.home().resolve("app/up")).exists();

        web.ready = ServiceHost.check("sleep 600", BRIEF);
        assertEnded(web.attempt(INSTALL), FAILED, "service_not_ready", "left as it is");
        assertThat(web.step.printed()).contains("The check did not end.");
        assertThat(web.status().state()).isEqualTo(State.RUNNING);

        web.command = "exec sleep 601";
        web.ready = ServiceHost.check("false", BRIEF);
        assertEnded(web.attempt(INSTALL), FAILED, "service_not_ready", "not ready within 1s");
        assertLeftStopped();
    }

    @Test
    void anOlderProcessOnThePortDoesNotCount() throws Exception {
        start(HostOptions.plain());
        HttpServer older = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        older.createContext("/", exchange -> {
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        older.start();
        try {
            int port = older.getAddress().getPort();
            web.ready = ServiceHost.port(port, BRIEF);
            assertEnded(web.attempt(INSTALL), FAILED, "service_not_ready", "Another process had port " + port);

            web.command = "sleep 4; exec python3 -m http.server --bind 127.0.0.1 " + port;
            web.ready = ServiceHost.http("http://127.0.0.1:" + port + "/", PATIENCE);
            assertEnded(web.attempt(INSTALL), FAILED, "service_failed");
            assertThat(web.step.printed()).contains("Address already in use");
        } finally {
            older.stop(0);
        }
    }

    @Test
    void aHostWithNoHttpClientSaysSo(@TempDir Path programs) throws Exception {
        Programs.run(HostKind.program("busybox"), "--install", "-s", programs);
        Files.delete(programs.resolve("wget"));
        start(HostOptions.plain().withPrograms(programs));
        web.ready = ServiceHost.http("http://127.0.0.1:" + ServiceHost.freePort() + "/", PATIENCE);

        assertEnded(web.attempt(INSTALL), FAILED, "service_failed", "Install curl, python3 or wget");
        assertThat(web.status().state()).isEqualTo(State.ABSENT);
    }

    @Test
    void cancellingTheWaitStopsIt() throws Exception {
        start(HostOptions.plain());
        web.ready = ServiceHost.check("touch asked; false", PATIENCE);
        RecordedStep step = new RecordedStep();
        FutureTask<StepResult> install = new FutureTask<>(() -> web.attempt(INSTALL, step));
        Thread.ofVirtual().start(install);
        eventually(() -> Files.exists(host.home().resolve("asked")));

        step.cancel();

        assertThat(install.get().status()).isEqualTo(CANCELLED);
        assertLeftStopped();
    }

    @Test
    void anotherExecutorTakesTheWaitOver() throws Exception {
        start(HostOptions.plain());
        web.command = "echo started >>starts; exec sleep 600";
        web.ready = ServiceHost.check("touch asked; test -e go", PATIENCE);
        RecordedStep step = new RecordedStep();
        FutureTask<StepResult> first = new FutureTask<>(() -> web.attempt(INSTALL, step));
        Thread executor = Thread.ofVirtual().start(first);
        eventually(() -> Files.exists(host.home().resolve("asked")));
        executor.interrupt();
        executor.join();
        Programs.write(host.home().resolve("go"), "");

        assertSucceeded(web.attempt(INSTALL, step.reclaimed()));

        assertThat(web.step.printed()).contains("The service web is running.");
        assertThat(web.step.notices()).singleElement().asString().contains("will not return after a reboot");
        assertThat(host.home().resolve("starts")).hasContent("started");
    }

    private void start(HostOptions options) {
        fleet = SshFleet.start(1, options);
        host = fleet.host(0);
        web = new ServiceHost(new Target(fleet, 0));
    }

    private void assertLeftStopped() throws Exception {
        assertThat(web.status().state()).isEqualTo(State.FAILED);
        eventually(() -> host.processes().isEmpty());
    }
}
