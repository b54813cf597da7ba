package dev.slipway.executor.step;

import dev.slipway.contracts.api.Caller;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.crypto.Digests;
import dev.slipway.contracts.work.BatchInput;
import dev.slipway.contracts.work.Claim;
import dev.slipway.contracts.work.HostIdentity;
import dev.slipway.contracts.work.Report;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.contracts.work.Work;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One claim of a batch, which keeps its reports. Set it up, then run or start it. */
public final class TestBatch implements BatchLink {
    private final BatchRunner runner;
    private final Caller caller;
    private final String bundle;
    private final List<Work> work;
    private final List<Report> reports = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Void> cancellation = new CompletableFuture<>();
    private CompletableFuture<Void> stored = CompletableFuture.completedFuture(null);
    private List<StepStatus> earlier = List.of();
    private List<String> secrets = List.of();
    private Duration timeout = Duration.ofMinutes(1);
    private String run = "run";
    private String stepPrefix = "";
    private int retries;
    private ResourceObject intent;

    TestBatch(BatchRunner runner, Caller caller, String bundle, List<Work> work) {
        this.runner = runner;
        this.caller = caller;
        this.bundle = bundle;
        this.work = work;
    }

    /** What an earlier claim left stored about the first steps. */
    public TestBatch after(StepStatus... statuses) {
        earlier = List.of(statuses);
        return this;
    }

    /** Gives the steps ids like a real run's, which no other batch has. */
    public TestBatch withOwnIds() {
        stepPrefix = Digests.id(UUID.randomUUID().toString()).substring(1);
        return this;
    }

    /** The next claim of this batch, once this one has been interrupted. */
    public TestBatch takenOver() {
        TestBatch next = new TestBatch(runner, caller, bundle, work)
                .after(StepStatus.RUNNING)
                .ofRun(run + "+")
                .within(timeout);
        next.stepPrefix = stepPrefix;
        next.intent = intent().orElse(null);
        return next;
    }

    /** The last intent that was stored. */
    public Optional<ResourceObject> intent() {
        return reported(Report.Intended.class)
                .map(Report.Intended::intent)
                .reduce((older, newer) -> newer)
                .or(() -> Optional.ofNullable(intent));
    }

    public TestBatch ofRun(String id) {
        run = id;
        return this;
    }

    public TestBatch retrying(int times) {
        retries = times;
        return this;
    }

    public TestBatch masking(String... texts) {
        secrets = List.of(texts);
        return this;
    }

    public TestBatch within(Duration limit) {
        timeout = limit;
        return this;
    }

    public TestBatch storedWhen(CompletableFuture<Void> answer) {
        stored = answer;
        return this;
    }

    public TestBatch cancel() {
        cancellation.complete(null);
        return this;
    }

    public List<StepResult> run() {
        runner.run(this);
        return results();
    }

    /** Interrupting the thread stands for a lost lease. */
    public Thread start() {
        return Thread.startVirtualThread(this::run);
    }

    public List<StepResult> results() {
        return reported(Report.Ended.class).map(Report.Ended::result).toList();
    }

    public String output() {
        return reported(Report.Printed.class).map(Report.Printed::text).collect(Collectors.joining());
    }

    public List<String> notices() {
        return reported(Report.Noted.class).map(Report.Noted::text).toList();
    }

    @Override
    public Claim claim() {
        List<BatchInput.Step> steps = new ArrayList<>();
        List<Claim.Progress> progress = new ArrayList<>();
        for (Work each : work) {
            progress.add(
                    steps.size() < earlier.size()
                            ? new Claim.Progress(earlier.get(steps.size()), Instant.now(), 0)
                            : new Claim.Progress(StepStatus.PENDING, null, 0));
            steps.add(new BatchInput.Step(stepPrefix + steps.size(), timeout, retries, false, each));
        }
        BatchInput input = new BatchInput(steps, secrets, null);
        int fence = earlier.isEmpty() ? 1 : 2;
        return new Claim(
                "batch",
                run,
                "stack",
                bundle,
                caller,
                fence,
                "",
                input,
                progress,
                List.of(),
                Map.of(),
                cancellation.isDone(),
                intent);
    }

    @Override
    public CompletableFuture<Void> cancellation() {
        return cancellation;
    }

    @Override
    public void report(Report report) {
        reports.add(report);
    }

    @Override
    public void print(Report.Printed output) {
        reports.add(output);
    }

    @Override
    public void remember(HostIdentity host) {}

    @Override
    public CompletableFuture<Void> whenStored() {
        return stored;
    }

    @Override
    public void finish() {}

    private <T> Stream<T> reported(Class<T> kind) {
        return reports.stream().filter(kind::isInstance).map(kind::cast);
    }
}
