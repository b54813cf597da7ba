package dev.slipway.executor.ssh;

import static dev.slipway.executor.ssh.Results.assertSucceeded;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.work.ManageService;
import dev.slipway.contracts.work.ManageService.Operation;
import dev.slipway.contracts.work.Service;
import dev.slipway.contracts.work.ServiceStatus;
import dev.slipway.contracts.work.StepResult;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.Map;

/** Manages one service on a host. Each operation has a login of its own, which is closed before it returns. */
final class ServiceHost {
    static final Duration PATIENCE = Duration.ofMinutes(1);

    final Target target;
    String name = "web";
    String command = "exec sleep 600";
    String directory;
    Map<String, String> environment = Map.of();
    Service.Restart restart = Service.Restart.ALWAYS;
    Service.Readiness ready;
    String owner = "a1";
    int lines = 100;

    /** The latest operation's. */
    RecordedStep step;

    ServiceHost(Target target) {
        this.target = target;
    }

    static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    static Service.Readiness port(int port, Duration timeout) {
        return new Service.Readiness(port, null, null, timeout);
    }

    static Service.Readiness http(String url, Duration timeout) {
        return new Service.Readiness(null, url, null, timeout);
    }

    static Service.Readiness check(String command, Duration timeout) {
        return new Service.Readiness(null, null, command, timeout);
    }

    StepResult attempt(Operation operation) throws InterruptedException {
        return attempt(operation, new RecordedStep().withTimeout(PATIENCE.multipliedBy(2)));
    }

    StepResult attempt(Operation operation, RecordedStep context) throws InterruptedException {
        step = context;
        Service service = new Service(name, command, directory, environment, restart, ready);
        try (SshHosts executor = new SshHosts(Rig.OUTPUT_LIMIT);
                HostWork batch = executor.begin("run")) {
            StepResult result = batch.run(
                    new ManageService(target.connection(), target.sudo, operation, service, owner, lines), context);
            batch.cleanUp();
            return result;
        }
    }

    /** Returns the output of an operation that must succeed. */
    String run(Operation operation) throws InterruptedException {
        StepResult result = attempt(operation);
        assertThat(result.succeeded()).as("%s: %s", result, step.printed()).isTrue();
        return step.printed();
    }

    ServiceStatus status() throws InterruptedException, IOException {
        // A short secret must not garble the answer.
        StepResult result = attempt(Operation.STATUS, new RecordedStep().withSecrets("1", "run"));
        assertSucceeded(result);
        assertThat(step.printed()).isEmpty();
        return Json.MAPPER.readValue(result.values().getFirst(), ServiceStatus.class);
    }

    void awaitState(ServiceStatus.State state) {
        Rig.eventually(() -> status().state() == state);
    }
}
