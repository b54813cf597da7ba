package dev.slipway.executor.ssh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.work.RemoteWork;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.ssh.fleet.SystemdHost;
import dev.slipway.executor.step.Retries;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;

/** An executor's way to a host with systemd, as its ordinary user. Several tests may share the host. */
final class SystemdRig implements AutoCloseable {
    final Target target;
    int retries;

    private final SystemdHost host;
    private final List<Thread> threads = new ArrayList<>();
    private SshHosts executor = new SshHosts(Rig.OUTPUT_LIMIT);
    private HostWork batch = executor.begin("run");

    SystemdRig(SystemdHost host) {
        this.host = host;
        this.target = new Target(host, SystemdHost.USER);
        host.sh("cd /home/app && rm -rf ./* /etc/sudoers.d/test /etc/sudoers.d/defaults");
    }

    /** Logs out, and lets go of the steps under way. */
    void nextExecutor() {
        close();
        executor = new SshHosts(Rig.OUTPUT_LIMIT);
        batch = executor.begin("run");
    }

    /** Another resource's batch on the same executor. */
    void nextBatch() {
        batch = executor.begin("run");
    }

    void cleanUp() throws InterruptedException {
        batch.cleanUp();
    }

    Rig.Running start(RemoteWork work, RecordedStep step) {
        HostWork current = batch;
        FutureTask<StepResult> task =
                new FutureTask<>(() -> Retries.run(retries, step, each -> current.run(work, each)));
        threads.add(Thread.ofVirtual().start(task));
        return new Rig.Running(threads.getLast(), task);
    }

    StepResult run(RemoteWork work, RecordedStep step) throws Exception {
        return start(work, step).result();
    }

    StepResult run(RemoteWork work) throws Exception {
        return run(work, new RecordedStep());
    }

    /** Runs a script that must succeed, and returns its output. */
    String sh(String... lines) throws Exception {
        RecordedStep step = new RecordedStep();
        StepResult result = run(target.inline(lines), step);
        assertThat(result.succeeded()).as("%s: %s", result, step.printed()).isTrue();
        return step.printed();
    }

    /** Waits until a command succeeds in the user's home. */
    void await(String command) {
        Rig.eventually(() -> host.succeeds("cd /home/app && " + command));
    }

    @Override
    public void close() {
        threads.forEach(Thread::interrupt);
        executor.close();
    }
}
