package dev.slipway.state.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.api.Action;
import dev.slipway.contracts.api.Caller;
import dev.slipway.contracts.api.ChangeCounts;
import dev.slipway.contracts.api.PlanView;
import dev.slipway.contracts.api.RunEvent;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.crypto.Sealer;
import dev.slipway.contracts.messages.SealedReports;
import dev.slipway.contracts.planning.Decisions;
import dev.slipway.contracts.planning.NewBatch;
import dev.slipway.contracts.planning.NewRun;
import dev.slipway.contracts.planning.NewStep;
import dev.slipway.contracts.planning.Plan;
import dev.slipway.contracts.planning.Provisioning;
import dev.slipway.contracts.planning.ResourceOrigin;
import dev.slipway.contracts.planning.RunOptions;
import dev.slipway.contracts.planning.RunSettings;
import dev.slipway.contracts.planning.StateEffect;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.contracts.work.ApplyResource;
import dev.slipway.contracts.work.BatchInput;
import dev.slipway.contracts.work.Claim;
import dev.slipway.contracts.work.ClaimRequest;
import dev.slipway.contracts.work.HostIdentity;
import dev.slipway.contracts.work.IgnoredChanges;
import dev.slipway.contracts.work.Lease;
import dev.slipway.contracts.work.Renewal;
import dev.slipway.contracts.work.Report;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.state.database.Vault;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One stack's rows with a clock, across transactions. Each call that gives a ledger stands for a new one. */
final class Books {
    static final Duration LEASE = Duration.ofSeconds(10);
    static final String ADDRESS = "terraform_data.web";
    static final ResourceOrigin ORIGIN = new ResourceOrigin(
            "builtin", "provider", ResourceOrigin.ProviderKind.BUILT_IN, "default", List.of(), false);
    static final RunSettings SETTINGS = new RunSettings(
            "bundle", Map.of(), 100, "default", Caller.ANONYMOUS, new RunSettings.Limits(1, 1, 1, 1), RunOptions.NONE);

    final Vault vault = new Vault(new byte[32]);
    final StackRow stack = new StackRow();
    final RunRow run;
    ResourceRow resource;
    BatchRow batch;
    List<StepRow> steps;

    private final List<RunLedger> ledgers = new ArrayList<>();
    private Instant now = Instant.parse("2030-01-01T00:00:00Z");
    private BatchInput input;

    Books(Action action, boolean autoApprove) {
        stack.name = "stack";
        run = new RunRow("run", stack.name, new NewRun(action, autoApprove, SETTINGS, null, ""), "", now);
        ledger().accept(SETTINGS);
    }

    /** A run that is applying one batch. Its steps are named "0", "1" and so on, and each tolerates failure or not. */
    static Books applying(StateEffect effect, boolean... tolerant) {
        Books books = new Books(Action.APPLY, true);
        books.plan(tolerant.length);
        books.input = new BatchInput(
                IntStream.range(0, tolerant.length)
                        .mapToObj(i -> new BatchInput.Step(
                                "" + i,
                                Duration.ofHours(1),
                                0,
                                tolerant[i],
                                new ApplyResource("p", "t", null, null, null, IgnoredChanges.NONE)))
                        .toList(),
                List.of(),
                null);
        books.ledger().addBatch(new NewBatch("batch", "default", "route", ADDRESS, books.input, effect));
        books.batch = books.added(BatchRow.class).getFirst();
        return books;
    }

    /** A run that is provisioning a new, and so tainted, instance. */
    static Books provisioning(boolean... tolerant) {
        Books books = applying(
                new StateEffect.Provision(new Provisioning(
                        false,
                        "bundle",
                        Collections.nCopies(
                                tolerant.length,
                                new Provisioning.Entry("remote-exec", "host", "digest", Provisioning.Progress.OPEN)))),
                tolerant);
        books.resource = new ResourceRow(
                "stack",
                new StoredResource(ADDRESS, ORIGIN, new ResourceObject("{}", 0, ""), true),
                ResourceRow.NO_KEYS,
                books.vault);
        return books;
    }

    void plan(int stepCount) {
        ledger().start(SETTINGS);
        PlanView view = new PlanView(
                new ChangeCounts(Math.min(1, stepCount), 0, 0, 0), List.of(), List.of(), List.of(), List.of());
        List<NewStep> planned = IntStream.range(0, stepCount)
                .mapToObj(i -> new NewStep("" + i, "batch", ADDRESS, "remote-exec", "host", "main.tf", i + 1, false))
                .toList();
        ledger().planned(
                        new Decisions.Planned(new Plan(List.of(), List.of(), Map.of(), Set.of()), view, planned),
                        SETTINGS);
        steps = added(StepRow.class);
    }

    RunLedger ledger() {
        if (!ledgers.isEmpty()) {
            ledgers.getLast().saveCounts();
        }
        ledgers.add(new RunLedger(stack, run, vault, now));
        return ledgers.getLast();
    }

    BatchLedger batchLedger() {
        return new BatchLedger(ledger(), batch, steps, resource);
    }

    void pass(Duration time) {
        now = now.plus(time);
    }

    static ClaimRequest request(String pool) {
        return new ClaimRequest("executor", pool, false, List.of("batch"));
    }

    Claim claim() {
        BatchLedger ledger = batchLedger();
        assertThat(ledger.claimableBy(request("default"))).isTrue();
        return ledger.claim(request("default"), LEASE, input, SETTINGS);
    }

    Lease renew(Claim claim, HostIdentity... hosts) {
        return Leases.renew(
                ledger(), batch, resource, new Renewal(claim.batch(), claim.fence(), List.of(hosts)), LEASE);
    }

    void report(Claim claim, long first, Report... reports) {
        Sealer sealer = new Sealer(Base64.getDecoder().decode(claim.key()));
        batchLedger().store(SealedReports.seal(claim.batch(), claim.fence(), first, List.of(reports), sealer));
    }

    Report started(int step) {
        return new Report.Started("" + step, "host", now);
    }

    Report printed(int step, String text, long nextOffset) {
        return new Report.Printed("" + step, text, nextOffset);
    }

    Report ended(int step, StepStatus status) {
        return new Report.Ended("" + step, StepResult.of(status), now);
    }

    List<StepStatus> statuses() {
        return steps.stream().map(step -> step.status).toList();
    }

    List<RunEvent> events() {
        return ledgers.stream().flatMap(ledger -> ledger.events.stream()).toList();
    }

    String output() {
        return events().stream()
                .map(event -> event instanceof RunEvent.Output output ? output.text() : "")
                .collect(Collectors.joining());
    }

    <T> List<T> added(Class<T> type) {
        return ledgers.stream()
                .flatMap(ledger -> ledger.added.stream())
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }

    StoredResource stored() {
        return resource.stored(vault);
    }
}
