package dev.slipway.state.ledger;

import dev.slipway.contracts.api.OutputView;
import dev.slipway.contracts.api.RunEvent;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.RunView;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.crypto.Sealer;
import dev.slipway.contracts.messages.SealedReports;
import dev.slipway.contracts.planning.BatchOutcome;
import dev.slipway.contracts.planning.Decisions;
import dev.slipway.contracts.planning.NewRun;
import dev.slipway.contracts.planning.OpenIntent;
import dev.slipway.contracts.planning.Plan;
import dev.slipway.contracts.planning.RunOptions;
import dev.slipway.contracts.planning.RunSettings;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.contracts.planning.StackState;
import dev.slipway.contracts.planning.StateEdit;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.contracts.planning.Turn;
import dev.slipway.contracts.planning.TurnRequest;
import dev.slipway.contracts.work.Claim;
import dev.slipway.contracts.work.ClaimRequest;
import dev.slipway.contracts.work.Lease;
import dev.slipway.contracts.work.Renewal;
import dev.slipway.contracts.work.Report;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.state.database.Vault;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One stack's rows in memory, for the simulation. The rules are the real ones. What stands in for the product is the loading
 * and saving around them, which follows the state service's routes. It is in their package because the rows are.
 */
public final class MemoryStore {
    public static final Duration LEASE = Duration.ofSeconds(10);
    private static final Duration QUEUE_TIMEOUT = Duration.ofHours(1);
    private static final Duration CANCEL_TIMEOUT = Duration.ofSeconds(30);

    /** Hears of what has been committed. */
    public interface Witness {
        void rowAdded(Object row);

        void happened(String run, RunEvent event);

        void announced();
    }

    /** What the database says of a step. */
    public record Step(String run, StepStatus status) {}

    private static final class Run {
        final Map<String, BatchRow> open = new TreeMap<>();
        final List<BatchRow> closed = new ArrayList<>();
        final List<StepRow> steps = new ArrayList<>();
        RunRow row;
        RunSettings settings;
        DocumentRow plan;
    }

    private final Vault vault = new Vault(new byte[32]);
    private final StackRow stack = new StackRow();
    private final StateEditor editor = new StateEditor(stack, vault);
    private final Map<String, Run> runs = new LinkedHashMap<>();
    private final Map<String, BatchRow> batches = new TreeMap<>();
    private final Map<String, BatchInputRow> inputs = new HashMap<>();
    private final Map<String, StepRow> steps = new HashMap<>();
    private final Map<String, List<StepRow>> stepsOfBatches = new HashMap<>();
    private final Map<String, ResourceRow> resources = new TreeMap<>();
    private final IdentityHashMap<byte[], Object> opened = new IdentityHashMap<>();
    private final InstantSource clock;
    private final Witness witness;

    public MemoryStore(InstantSource clock, Witness witness) {
        this.clock = clock;
        this.witness = witness;
        stack.name = "stack";
        stack.lineage = "lineage";
    }

    /** Empty if a resume is refused. */
    public Optional<String> create(NewRun request) {
        Run run = new Run();
        run.row = new RunRow("run-" + runs.size(), stack.name, request, "", clock.instant());
        run.settings = request.settings();
        RunOptions.Resume resume = run.settings.options().resume();
        RunLedger ledger = ledger(run);
        if (resume != null && ledger.resume(runs.get(resume.run()).row).isPresent()) {
            return Optional.empty();
        }
        runs.put(run.row.id, run);
        ledger.accept(run.settings);
        commit(run, ledger);
        return Optional.of(run.row.id);
    }

    public void approve(String id) {
        change(runs.get(id), RunLedger::approve);
    }

    public void cancel(String id) {
        Run run = runs.get(id);
        change(run, ledger -> {
            ledger.stop(null);
            run.open.values().forEach(batch -> batchLedger(ledger, batch).cancelIfUnclaimed());
        });
    }

    public Turn turn(TurnRequest request) {
        if (stack.activeRun == null) {
            runs.values().stream()
                    .filter(run -> run.row.status == RunStatus.QUEUED)
                    .findFirst()
                    .ifPresent(run -> change(run, ledger -> ledger.start(run.settings)));
        }
        if (stack.activeRun == null) {
            return new Turn(null, null, false, 0, List.of(), List.of());
        }
        Run run = runs.get(stack.activeRun);
        RunRow row = run.row;
        Instant now = clock.instant();
        return new Turn(
                row.deciding() ? row.id : null,
                row.status,
                row.suspect(),
                row.lastOutcome,
                outcomes(run, row.deciding() && row.id.equals(request.run()) ? request.cursor() : row.lastOutcome),
                run.open.values().stream()
                        .filter(batch -> request.sweep() && !batch.announceAt.isAfter(now))
                        .map(batch -> batch.announceAgain(now))
                        .toList());
    }

    /** Empty if the run needs no decisions. */
    public Optional<RunSnapshot> load(String id) {
        Run run = runs.get(id);
        RunRow row = run.row;
        if (row.deciding()) {
            change(run, RunLedger::countLoad);
        }
        if (!row.deciding()) {
            return Optional.empty();
        }
        boolean planning = row.status == RunStatus.PLANNING;
        Set<String> recorded = new HashSet<>(run.open.keySet());
        run.closed.forEach(batch -> recorded.add(batch.id));
        return Optional.of(new RunSnapshot(
                id,
                row.action,
                row.status,
                run.settings,
                "seed-" + id,
                row.startedAt,
                row.applyingSince,
                planning ? new StackState(stack.lineage, stack.serial, objects(), outputs(), openIntents()) : null,
                planning ? null : open(run.plan.content, bytes -> vault.open(bytes, "plan/" + id, Plan.class)),
                recorded,
                outcomes(run, 0),
                row.lastOutcome));
    }

    /** Empty if the run has left the phase. */
    public Optional<RunStatus> record(String id, RunStatus phase, Decisions decisions) {
        Run run = runs.get(id);
        if (!run.row.deciding() || run.row.status != phase) {
            return Optional.empty();
        }
        change(run, ledger -> {
            ledger.countDecisions();
            if (!decisions.edits().isEmpty() && ledger.admitEdits()) {
                edit(decisions.edits());
            }
            editor.amend(
                    decisions.amendments(),
                    decisions.amendments().stream()
                            .flatMap(amendment -> Stream.ofNullable(resources.get(amendment.address())))
                            .toList());
            decisions.steps().stream()
                    .filter(step -> !batches.containsKey(step.batch()))
                    .forEach(ledger::addStep);
            decisions.batches().stream()
                    .filter(batch -> !batches.containsKey(batch.id()))
                    .forEach(ledger::addBatch);
            Optional.ofNullable(decisions.planned()).ifPresent(planned -> ledger.planned(planned, run.settings));
            Optional.ofNullable(decisions.ending()).ifPresent(ledger::finish);
        });
        return Optional.of(run.row.status);
    }

    public Optional<Claim> claim(String executor, String id) {
        BatchRow batch = batches.get(id);
        Run run = runs.get(batch.run);
        ClaimRequest request = new ClaimRequest(executor, batch.pool, false, List.of(id));
        RunLedger ledger = ledger(run);
        BatchLedger rules = batchLedger(ledger, batch);
        if (!rules.claimableBy(request)) {
            return Optional.empty();
        }
        Claim claim = rules.claim(request, LEASE, inputs.get(id).input(vault), run.settings);
        commit(run, ledger);
        return Optional.of(claim);
    }

    public Lease renew(Renewal renewal) {
        BatchRow batch = batches.get(renewal.batch());
        return Leases.renew(ledger(runs.get(batch.run)), batch, resources.get(batch.address), renewal, LEASE);
    }

    public void store(SealedReports message) {
        BatchRow batch = batches.get(message.batch());
        change(runs.get(batch.run), ledger -> batchLedger(ledger, batch).store(message));
    }

    public void enforceDeadlines() {
        Run run = runs.get(stack.activeRun);
        if (run == null) {
            return;
        }
        Duration patience = run.row.deciding() ? QUEUE_TIMEOUT : CANCEL_TIMEOUT;
        if (run.row.deciding() || run.row.stoppingSince.plus(patience).isBefore(clock.instant())) {
            change(
                    run,
                    ledger -> run.open
                            .values()
                            .forEach(batch -> batchLedger(ledger, batch).giveUpAfter(patience)));
        }
    }

    /** The number of the batch's newest claim. */
    public long fence(String batch) {
        return batches.get(batch).fence;
    }

    /** The same reports, as the batch's newest claim would have sent them. */
    public SealedReports asNewestClaim(SealedReports message) {
        BatchRow batch = batches.get(message.batch());
        List<Report> reports = message.open(new Sealer(vault.derive("claim/" + batch.id + "/" + message.fence())))
                .orElseThrow();
        return SealedReports.seal(batch.id, batch.fence, message.first(), reports, new Sealer(batch.claimKey(vault)));
    }

    public RunStatus status(String run) {
        return runs.get(run).row.status;
    }

    public RunView view(String run) {
        return runs.get(run).row.view(vault);
    }

    public RunOptions options(String run) {
        return runs.get(run).settings.options();
    }

    public Step step(String id) {
        return new Step(steps.get(id).run, steps.get(id).status);
    }

    /** The statuses of the steps that the API lists. */
    public List<StepStatus> statuses(String run) {
        return runs.get(run).steps.stream()
                .filter(step -> !step.readOnly)
                .map(step -> step.status)
                .toList();
    }

    public Map<String, OutputView> outputs() {
        return stack.outputs(vault);
    }

    public List<StoredResource> objects() {
        return resources.values().stream()
                .map(row -> open(row.content, bytes -> row.stored(vault)))
                .toList();
    }

    /** Those of open batches too. */
    public List<ResourceObject> intents() {
        return batches.values().stream()
                .filter(batch -> batch.intent != null)
                .map(batch -> open(batch.intent, bytes -> batch.intent(vault)))
                .toList();
    }

    private List<OpenIntent> openIntents() {
        return batches.values().stream()
                .filter(batch -> batch.intent != null && !batch.open())
                .map(batch -> batch.openIntent(vault))
                .toList();
    }

    private List<BatchOutcome> outcomes(Run run, long cursor) {
        return run.closed.stream()
                .filter(batch -> batch.outcomeNumber > cursor)
                .sorted(Comparator.comparing(batch -> batch.outcomeNumber))
                .map(batch -> open(batch.outcome, bytes -> batch.outcome(vault)))
                .toList();
    }

    /** The checks read the state after every event, so each sealed value is opened only once. */
    @SuppressWarnings("unchecked")
    private <T> T open(byte[] bytes, Function<byte[], T> opener) {
        return (T) opened.computeIfAbsent(bytes, opener);
    }

    private void edit(List<StateEdit> edits) {
        StateEditor.addresses(edits).forEach(resources::remove);
        editor.edit(edits, Map.of()).forEach(row -> resources.put(row.address, row));
        edits.stream().flatMap(edit -> Stream.ofNullable(edit.settles())).forEach(id -> batches.get(id).intent = null);
    }

    private RunLedger ledger(Run run) {
        return new RunLedger(stack, run.row, vault, clock.instant());
    }

    private BatchLedger batchLedger(RunLedger ledger, BatchRow batch) {
        return new BatchLedger(ledger, batch, stepsOfBatches.get(batch.id), resources.get(batch.address));
    }

    private void change(Run run, Consumer<RunLedger> work) {
        RunLedger ledger = ledger(run);
        work.accept(ledger);
        commit(run, ledger);
    }

    private void commit(Run run, RunLedger ledger) {
        ledger.saveCounts();
        ledger.added.forEach(row -> insert(run, row));
        ledger.removed.forEach(row -> resources.remove(((ResourceRow) row).address));
        run.open.values().removeIf(batch -> !batch.open() && run.closed.add(batch));
        if (ledger.leftovers != null) {
            run.steps.stream()
                    .filter(step -> step.status == StepStatus.PENDING)
                    .forEach(step -> step.status = ledger.leftovers);
        }
        ledger.events.forEach(event -> witness.happened(run.row.id, event));
        if (ledger.announce) {
            witness.announced();
        }
    }

    private void insert(Run run, Object row) {
        Object earlier = switch (row) {
            case BatchRow batch -> {
                run.open.put(batch.id, batch);
                yield batches.put(batch.id, batch);
            }
            case BatchInputRow input -> inputs.put(input.batch, input);
            case StepRow step -> {
                run.steps.add(step);
                stepsOfBatches
                        .computeIfAbsent(step.batch, id -> new ArrayList<>())
                        .add(step);
                yield steps.put(step.id, step);
            }
            case ResourceRow resource -> resources.put(resource.address, resource);
            case DocumentRow document
            when document.name.equals(DocumentRow.PLAN.name()) -> {
                DocumentRow plan = run.plan;
                run.plan = document;
                yield plan;
            }
            default -> null;
        };
        if (earlier != null) {
            throw new IllegalStateException("A second " + row.getClass().getSimpleName() + " has the key of another");
        }
        witness.rowAdded(row);
    }
}
