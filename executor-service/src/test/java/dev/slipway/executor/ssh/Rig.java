package dev.slipway.executor.ssh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.slipway.contracts.work.RemoteWork;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.contracts.work.Work;
import dev.slipway.executor.ssh.fleet.HostOptions;
import dev.slipway.executor.ssh.fleet.Programs;
import dev.slipway.executor.ssh.fleet.SshFleet;
import dev.slipway.executor.ssh.fleet.SshHost;
import dev.slipway.executor.step.Retries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** One host, and an executor's way to it. */
final class Rig implements AutoCloseable {
    /** A line that holds a script up until {@link #go}. */
    static final String AWAIT_GO = "until [ -e go ]; do sleep 0.05; done";

    static final long OUTPUT_LIMIT = 1 << 24;

    final SshFleet fleet;
    final SshHost host;
    final Target target;
    int retries;
    private final List<Running> started = new ArrayList<>();
    private final List<SshHosts> executors = new ArrayList<>();
    private SshHosts executor;
    private HostWork batch;

    /** A step on a thread of its own. */
    record Running(Thread thread, FutureTask<StepResult> task) {
        StepResult result() throws Exception {
            return task.get(2, TimeUnit.MINUTES);
        }

        /** Does what the loss of a lease does. */
        void interrupt() {
            thread.interrupt();
            assertThatThrownBy(this::result).hasCauseInstanceOf(InterruptedException.class);
        }
    }

    Rig() {
        this(HostOptions.plain());
    }

    Rig(HostOptions options) {
        fleet = SshFleet.start(1, options);
        host = fleet.host(0);
        target = new Target(fleet, 0);
        nextExecutor();
    }

    static void eventually(Callable<Boolean> condition) {
        await().pollInSameThread()
                .dontCatchUncaughtExceptions()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofMinutes(1))
                .until(condition);
    }

    /** From now on steps go to a new executor. Those under way stay with the old one. */
    void nextExecutor() {
        nextExecutor(new SshHosts(OUTPUT_LIMIT));
    }

    void nextExecutor(SshHosts next) {
        executors.add(next);
        executor = next;
        batch = next.begin("run");
    }

    SshHosts executor() {
        return executor;
    }

    HostWork batch() {
        return batch;
    }

    void nextBatch(String run) {
        batch.close();
        batch = executor.begin(run);
    }

    StepResult run(Work work) throws InterruptedException {
        return run(work, new RecordedStep());
    }

    StepResult run(Work work, RecordedStep step) throws InterruptedException {
        return run(batch, work, step);
    }

    private StepResult run(HostWork batch, Work work, RecordedStep step) throws InterruptedException {
        return Retries.run(retries, step, each -> batch.run((RemoteWork) work, each));
    }

    Running start(Work work, RecordedStep step) {
        HostWork current = batch;
        FutureTask<StepResult> task = new FutureTask<>(() -> run(current, work, step));
        started.add(new Running(Thread.ofVirtual().start(task), task));
        return started.getLast();
    }

    /** Runs a script that must succeed, and returns its output. */
    String sh(String... lines) throws InterruptedException {
        RecordedStep step = new RecordedStep();
        StepResult result = run(target.inline(lines), step);
        assertThat(result.succeeded()).as("%s: %s", result, step.printed()).isTrue();
        return step.printed();
    }

    Path file(String name) {
        return host.home().resolve(name);
    }

    Path journal(RecordedStep step) {
        return file(".slipway/journal/" + step.stepId());
    }

    void awaitFile(String name) {
        eventually(() -> Files.exists(file(name)));
    }

    void go() {
        Programs.write(file("go"), "");
    }

    /** Whether the process runs whose id a script wrote to the file. */
    boolean isRunning(String pidFile) {
        eventually(() -> Files.exists(file(pidFile)) && Files.size(file(pidFile)) > 0);
        long pid = Long.parseLong(Programs.read(file(pidFile)).strip());
        return host.processes().stream().anyMatch(process -> process.pid() == pid);
    }

    /** The files under {@code ~/.slipway} that are more than markers. */
    List<Path> storedFiles() throws IOException {
        try (Stream<Path> all = Files.walk(file(".slipway"))) {
            return all.filter(path -> Files.isRegularFile(path) && path.toFile().length() > 0)
                    .toList();
        }
    }

    static String mode(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }

    @Override
    public void close() {
        started.forEach(running -> running.thread().interrupt());
        executors.forEach(SshHosts::close);
        fleet.close();
    }
}
