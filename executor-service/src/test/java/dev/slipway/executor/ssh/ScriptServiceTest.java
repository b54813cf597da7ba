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
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.slipway.contracts.work.Service;
import dev.slipway.contracts.work.ServiceStatus;
import dev.slipway.contracts.work.ServiceStatus.State;
import dev.slipway.executor.ssh.fleet.HostOptions;
import dev.slipway.executor.ssh.fleet.Programs;
import dev.slipway.executor.ssh.fleet.SshFleet;
import dev.slipway.executor.ssh.fleet.SshHost;
import dev.slipway.executor.ssh.journal.ShellText;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Services on hosts without systemd. */
@Execution(CONCURRENT)
final class ScriptServiceTest {
    private static final String AWKWARD = "hush 'a' \"b\" \\n \\ %s %% $HOME ${x} `id` é\r\nEND\n";

    @AutoClose
    private SshFleet fleet;

    private SshHost host;
    private ServiceHost web;

    @ParameterizedTest
    @EnumSource(names = {"NATIVE", "BASH", "BUSYBOX"})
    void itOutlivesLogoutAndAKillUntilItIsRemoved(HostKind kind, @TempDir Path scratch) throws Exception {
        start(kind.options(scratch));
        int port = ServiceHost.freePort();
        String page = "http://127.0.0.1:" + port + "/page";
        web.directory = "a 'b' %h $c \"d\\\ne";
        Files.createDirectory(host.home().resolve(web.directory));
        web.environment = Map.of("TEXT", AWKWARD);
        web.command = "printf %s \"$TEXT\" " + ShellText.quote(AWKWARD) + " >page\n"
                + "echo serving; (setsid sleep 600 &)\n"
                + (kind == HostKind.BUSYBOX
                        ? "exec httpd -f -p 127.0.0.1:"
                        : "exec python3 -m http.server --bind 127.0.0.1 ")
                + port;
        web.ready = ServiceHost.http(page, PATIENCE);

        web.run(INSTALL);
        assertThat(web.step.notices()).singleElement().asString().contains("will not return after a reboot");
        eventually(() -> !host.hasConnections());
        assertThat(fetch(page)).isEqualTo(AWKWARD + AWKWARD);
        ServiceStatus first = web.status();
        assertThat(first).isEqualTo(new ServiceStatus(State.RUNNING, "script", first.pid(), 0, false));
        assertThat(web.run(LOGS)).contains("serving\n");
        assertThat(Programs.run("ps", "-Aww", "-o", "args")).doesNotContain("hush 'a'");
        assertThat(Rig.mode(file("launch"))).isEqualTo("rw-------");

        web.run(INSTALL);
        assertThat(web.status()).isEqualTo(first);

        ProcessHandle.of(first.pid()).orElseThrow().destroyForcibly();
        eventually(() -> web.status().restarts() == 1 && !fetch(page).isEmpty());

        web.run(REMOVE);
        assertThat(web.status().state()).isEqualTo(State.ABSENT);
        eventually(() -> host.processes().isEmpty());
        assertThat(files("launch")).isEmpty();
    }

    @Test
    void itIsChangedStoppedRestartedAndTakenOver() throws Exception {
        start(HostOptions.plain());
        serve();
        web.run(INSTALL);
        Long first = web.status().pid();

        web.environment = Map.of("VERSION", "2");
        web.run(INSTALL);
        Long second = web.status().pid();
        assertThat(second).isNotNull().isNotEqualTo(first);

        web.owner = "b2";
        assertThat(web.status().state()).isEqualTo(State.ABSENT);
        for (var operation : List.of(LOGS, STOP, RESTART)) {
            assertEnded(web.attempt(operation), FAILED, "service_absent", "\"web\" is not installed");
        }
        web.run(INSTALL);
        web.owner = "a1";
        web.run(REMOVE);
        web.owner = "b2";
        assertThat(web.status().pid()).isEqualTo(second);

        web.run(STOP);
        assertThat(web.status().state()).isEqualTo(State.STOPPED);
        eventually(() -> host.processes().isEmpty());
        web.run(RESTART);
        assertThat(web.status().state()).isEqualTo(State.RUNNING);

        host.reboot();
        assertThat(web.status().state()).isIn(State.STOPPED, State.FAILED);
        web.run(INSTALL);
        assertThat(web.status().state()).isEqualTo(State.RUNNING);
    }

    @Test
    void theRestartPolicyDecidesAndThePauseGrows() throws Exception {
        start(HostOptions.plain());
        web.command = "until [ -e status ]; do sleep 0.05; done; exit $(cat status)";
        web.restart = Service.Restart.ON_FAILURE;
        web.run(INSTALL);

        endWith(3);
        eventually(() -> web.run(LOGS).contains("again in 2s"));
        assertThat(web.step.printed()).contains("exit status 3", "again in 1s");
        endWith(0);
        web.awaitState(State.STOPPED);

        serve();
        web.restart = Service.Restart.NEVER;
        web.run(INSTALL);
        ProcessHandle.of(web.status().pid()).orElseThrow().destroyForcibly();
        web.awaitState(State.FAILED);
        eventually(() -> host.processes().isEmpty());
    }

    @Test
    void aProcessThatIgnoresTermIsKilled() throws Exception {
        start(HostOptions.plain());
        serve();
        web.command = "(trap '' TERM; touch deaf; exec env -i sleep 600) & echo $! >pid; " + web.command;
        web.run(INSTALL);
        eventually(() -> Files.exists(host.home().resolve("deaf")));
        ProcessHandle deaf = ProcessHandle.of(
                        Long.parseLong(Programs.read(host.home().resolve("pid")).strip()))
                .orElseThrow();

        web.run(REMOVE);

        assertThat(deaf.info().command()).isEmpty();
    }

    @Test
    void theLogIsBoundedAndMasked() throws Exception {
        start(HostOptions.plain());
        web.environment = Map.of("TOKEN", "hunter2");
        web.command = "yes 0123456789 | head -n 2000000; echo \"last $TOKEN\"; exec sleep 600";
        web.run(INSTALL);
        web.lines = 2;

        eventually(() -> web.run(LOGS).contains("last"));
        web.attempt(LOGS, new RecordedStep().withSecrets("hunter2"));
        assertThat(web.step.printed())
                .startsWith("0123456789\nlast ")
                .hasLineCount(2)
                .doesNotContain("hunter2");
        assertThat(Files.size(file("log")) + Files.size(file("log.1"))).isLessThanOrEqualTo(4 << 20);
    }

    @Test
    void hostsThatShareAHomeKeepTheirServicesApart() throws Exception {
        start(HostOptions.plain());
        String twinAddress = host.address().replaceFirst("\\d+$", "251");
        host.stop();
        host.start("ListenAddress " + twinAddress + ":" + host.port());
        ServiceHost twin = new ServiceHost(new Target(fleet, 0));
        twin.target.host = twinAddress;
        serve();
        web.run(INSTALL);

        assertThat(twin.status().state()).isEqualTo(State.ABSENT);
        twin.run(INSTALL);
        assertThat(twin.status().pid()).isNotEqualTo(web.status().pid());
        twin.run(REMOVE);
        assertThat(web.status().state()).isEqualTo(State.RUNNING);
    }

    @Test
    void badInputLeavesTheRunningServiceAlone() throws Exception {
        start(HostOptions.plain());
        serve();
        web.run(INSTALL);
        ServiceStatus before = web.status();

        web.directory = "missing";
        assertEnded(web.attempt(INSTALL), FAILED, "service_failed", "working_dir is missing");
        web.directory = null;
        web.environment = Map.of("A", "\0");
        assertEnded(web.attempt(INSTALL), FAILED, "bad_service", "NUL");
        web.environment = Map.of();
        web.name = "../web";
        assertEnded(web.attempt(REMOVE), FAILED, "bad_service", "name");
        web.name = "web";

        assertThat(web.status()).isEqualTo(before);
    }

    private void start(HostOptions options) {
        fleet = SshFleet.start(1, options);
        host = fleet.host(0);
        web = new ServiceHost(new Target(fleet, 0));
    }

    private void serve() throws IOException {
        int port = ServiceHost.freePort();
        web.command = "exec python3 -m http.server --bind 127.0.0.1 " + port;
        web.ready = ServiceHost.port(port, PATIENCE);
    }

    private void endWith(int status) {
        Path draft = Programs.write(host.home().resolve("draft"), status + "\n");
        Programs.run("mv", draft, host.home().resolve("status"));
    }

    private Path file(String name) throws IOException {
        return files(name).getFirst();
    }

    private List<Path> files(String name) throws IOException {
        try (Stream<Path> all = Files.walk(host.home().resolve(".slipway/services"))) {
            return all.filter(path -> path.endsWith(name)).toList();
        }
    }

    /** Empty if nothing answers. */
    private static String fetch(String url) {
        try (InputStream body =
                URI.create(url).toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
            return new String(body.readAllBytes(), UTF_8);
        } catch (IOException e) {
            return "";
        }
    }
}
