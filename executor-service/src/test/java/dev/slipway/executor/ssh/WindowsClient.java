package dev.slipway.executor.ssh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.work.ManageService;
import dev.slipway.contracts.work.RemoteWork;
import dev.slipway.contracts.work.Service;
import dev.slipway.contracts.work.ServiceStatus;
import dev.slipway.contracts.work.StepResult;
import java.time.Duration;
import java.util.concurrent.FutureTask;

/** Does steps on a Windows host, and knows the host only through them. */
final class WindowsClient implements AutoCloseable {
    static final String OWNER = "0a";

    final Target target;
    private SshHosts executor = new SshHosts(Rig.OUTPUT_LIMIT);
    private HostWork batch = executor.begin("run");

    WindowsClient(Target target) {
        this.target = target;
        target.windows = true;
        target.timeout = Duration.ofMinutes(2);
    }

    static RecordedStep step() {
        return new RecordedStep().withTimeout(Duration.ofMinutes(3));
    }

    static RecordedStep stepWith(String name, String content) {
        return new BundleBuilder().file(name, content).step().withTimeout(Duration.ofMinutes(3));
    }

    StepResult run(RemoteWork work, RecordedStep step) throws InterruptedException {
        return batch.run(work, step);
    }

    StepResult run(RemoteWork work) throws InterruptedException {
        return run(work, step());
    }

    Rig.Running start(RemoteWork work, RecordedStep step) {
        HostWork current = batch;
        FutureTask<StepResult> task = new FutureTask<>(() -> current.run(work, step));
        return new Rig.Running(Thread.ofVirtual().start(task), task);
    }

    /** Runs a step that must succeed, and returns its output with Unix line ends. */
    String output(RemoteWork work, RecordedStep step) throws InterruptedException {
        StepResult result = run(work, step);
        assertThat(result.succeeded()).as("%s: %s", result, step.printed()).isTrue();
        return step.printed().replace("\r", "");
    }

    String cmd(String... lines) throws InterruptedException {
        return output(target.inline(lines), step());
    }

    String powerShell(String script) throws InterruptedException {
        return output(target.scripts("test.ps1"), stepWith("test.ps1", "$ErrorActionPreference = 'Stop'\n" + script));
    }

    ManageService manage(ManageService.Operation operation, Service service) {
        return new ManageService(target.connection(), false, operation, service, OWNER, 50);
    }

    ServiceStatus status(Service service) throws Exception {
        StepResult result = run(manage(ManageService.Operation.STATUS, service));
        Results.assertSucceeded(result);
        return Json.MAPPER.readValue(result.values().getFirst(), ServiceStatus.class);
    }

    void cleanUp() throws InterruptedException {
        batch.cleanUp();
    }

    /** Logs out, and gives further steps to a new executor. */
    void nextExecutor() {
        close();
        executor = new SshHosts(Rig.OUTPUT_LIMIT);
        batch = executor.begin("run");
    }

    @Override
    public void close() {
        batch.close();
        executor.close();
    }
}
