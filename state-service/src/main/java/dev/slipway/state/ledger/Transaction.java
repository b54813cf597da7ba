package dev.slipway.state.ledger;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.crypto.Sealer;
import dev.slipway.contracts.planning.Decisions;
import dev.slipway.contracts.planning.NewRun;
import dev.slipway.contracts.planning.StateEdit;
import dev.slipway.contracts.state.StateChange;
import dev.slipway.state.database.Vault;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.hibernate.reactive.mutiny.Mutiny;

/** One transaction about one stack, whose lock it holds. It loads rows into ledgers, and saves what they collect. */
public final class Transaction {
    /** Keeps a query's parameters well under PostgreSQL's limit. */
    private static final int MOST_KEYS = 4096;

    private final Mutiny.Session session;
    private final StackRow stack;
    private final Vault vault;
    private final Instant now;
    private final StateEditor editor;
    private final Map<String, RunLedger> ledgers = new LinkedHashMap<>();

    Transaction(Mutiny.Session session, StackRow stack, Vault vault, Instant now) {
        this.session = session;
        this.stack = stack;
        this.vault = vault;
        this.now = now;
        this.editor = new StateEditor(stack, vault);
    }

    public Mutiny.Session session() {
        return session;
    }

    public StackRow stack() {
        return stack;
    }

    public Instant now() {
        return now;
    }

    public RunLedger ledger(RunRow run) {
        return ledgers.computeIfAbsent(run.id, id -> new RunLedger(stack, run, vault, now));
    }

    /** The ledger of a run that has yet to be accepted. */
    public RunLedger newRun(NewRun request, String digest) {
        String id = "run-" + HexFormat.of().formatHex(Sealer.randomBytes(8));
        return ledger(new RunRow(id, stack.name, request, digest, now));
    }

    public Uni<RunLedger> ledger(String run) {
        return session.find(RunRow.class, run).map(this::ledger);
    }

    public <T> Uni<T> document(RunLedger ledger, DocumentRow.Kind<T> kind) {
        return DocumentRow.read(session, ledger.run.id, kind, vault);
    }

    /** The named batches, with their steps and their resource instances. */
    public Uni<List<BatchLedger>> batches(RunLedger ledger, Collection<String> ids) {
        return select("from BatchRow where id in :keys", BatchRow.class, ids)
                .chain(batches -> select("from StepRow where batch in :keys order by position", StepRow.class, ids)
                        .chain(steps -> resources(batches.stream()
                                        .map(batch -> batch.address)
                                        .toList())
                                .map(resources -> join(ledger, batches, steps, resources))));
    }

    public Uni<List<ResourceRow>> resources(Collection<String> addresses) {
        return inSlices(
                addresses.stream().map(ResourceRow::digest).toList(),
                slice -> session.createSelectionQuery(
                                "from ResourceRow where stack = :stack and digest in :keys", ResourceRow.class)
                        .setParameter("stack", stack.name)
                        .setParameter("keys", slice));
    }

    /**
     * Makes all the edits at once. It comes before the transaction loads any object, and later queries see its result. The
     * session holds a slice of the rows at a time, since a push or a move can concern a whole state.
     */
    public Uni<Void> edit(List<StateEdit> edits) {
        if (edits.isEmpty()) {
            return Uni.createFrom().voidItem();
        }
        List<String> digests =
                StateEditor.addresses(edits).stream().map(ResourceRow::digest).toList();
        return inSlices(
                        digests,
                        slice -> session.createSelectionQuery(
                                        "select address, hostKeys from ResourceRow where stack = :stack and digest in :keys",
                                        Pins.class)
                                .setParameter("stack", stack.name)
                                .setParameter("keys", slice))
                .map(pins -> pins.stream().collect(Collectors.toMap(Pins::address, Pins::hostKeys)))
                .call(hostKeys -> forSlices(
                        hostKeys.keySet().stream().map(ResourceRow::digest).iterator(), this::delete))
                .chain(hostKeys -> forSlices(editor.edit(edits, hostKeys).iterator(), this::insert))
                .chain(() -> forSlices(
                        edits.stream()
                                .flatMap(edit -> Stream.ofNullable(edit.settles()))
                                .iterator(),
                        this::settle));
    }

    private record Pins(String address, String hostKeys) {}

    private Uni<?> delete(List<String> digests) {
        return session.createMutationQuery("delete from ResourceRow where stack = :stack and digest in :keys")
                .setParameter("stack", stack.name)
                .setParameter("keys", digests)
                .executeUpdate();
    }

    private Uni<?> settle(List<String> batches) {
        return session.createMutationQuery("update BatchRow set intent = null where id in :keys")
                .setParameter("keys", batches)
                .executeUpdate();
    }

    private Uni<?> insert(List<ResourceRow> rows) {
        return session.persistAll(rows.toArray()).chain(session::flush).invoke(() -> rows.forEach(session::detach));
    }

    private static <T> Uni<Void> forSlices(Iterator<T> items, Function<List<T>, Uni<?>> work) {
        List<T> slice = new ArrayList<>();
        while (items.hasNext() && slice.size() < MOST_KEYS) {
            slice.add(items.next());
        }
        return slice.isEmpty() ? Uni.createFrom().voidItem() : work.apply(slice).chain(() -> forSlices(items, work));
    }

    /** Makes a user's change, in place of {@link #edit}. */
    public Uni<Void> change(StateChange change) {
        editor.admit(change);
        return edit(change.edits())
                .invoke(() -> Optional.ofNullable(change.pushed())
                        .ifPresent(file -> editor.adopt(file, change.baseSerial())));
    }

    public Uni<Void> amend(List<Decisions.Amendment> amendments) {
        return resources(amendments.stream().map(Decisions.Amendment::address).toList())
                .invoke(rows -> editor.amend(amendments, rows))
                .replaceWithVoid();
    }

    /** Runs a query that has the one parameter {@code keys}. */
    public <T> Uni<List<T>> select(String query, Class<T> type, Collection<String> keys) {
        return inSlices(keys, slice -> session.createSelectionQuery(query, type).setParameter("keys", slice));
    }

    Collection<RunLedger> ledgers() {
        return ledgers.values();
    }

    Uni<Void> save() {
        return Multi.createFrom()
                .iterable(ledgers.values())
                .call(this::saveRun)
                .onItem()
                .ignoreAsUni();
    }

    private Uni<Void> saveRun(RunLedger ledger) {
        ledger.saveCounts();
        // Rows of one table must be adjacent to be sent together. A new run comes first, since the rest refer to it.
        Map<Class<?>, List<Object>> byTable = Stream.concat(
                        ledger.added.stream(), EventPageRow.of(ledger.run.id, ledger.events, vault).stream())
                .collect(Collectors.groupingBy(Object::getClass, LinkedHashMap::new, Collectors.toList()));
        return session.persistAll(
                        byTable.values().stream().flatMap(List::stream).toArray())
                .chain(() -> session.removeAll(ledger.removed.toArray()))
                .chain(() ->
                        ledger.leftovers == null ? Uni.createFrom().voidItem() : tidy(ledger.run, ledger.leftovers));
    }

    private Uni<Void> tidy(RunRow ended, StepStatus leftovers) {
        return session.flush()
                .chain(() -> session.createMutationQuery(
                                "update StepRow set status = :leftovers where run = :run and status = :pending")
                        .setParameter("leftovers", leftovers)
                        .setParameter("pending", StepStatus.PENDING)
                        .setParameter("run", ended.id)
                        .executeUpdate())
                .chain(() -> session.createMutationQuery("delete from BatchInputRow where run = :run")
                        .setParameter("run", ended.id)
                        .executeUpdate())
                .replaceWithVoid();
    }

    private static <T> Uni<List<T>> inSlices(
            Collection<String> keys, Function<List<String>, Mutiny.SelectionQuery<T>> query) {
        List<String> all = keys.stream().distinct().toList();
        List<T> rows = new ArrayList<>();
        Uni<Boolean> done = Uni.createFrom().item(false);
        for (int from = 0; from < all.size(); from += MOST_KEYS) {
            List<String> slice = all.subList(from, Math.min(all.size(), from + MOST_KEYS));
            done = done.chain(() -> query.apply(slice).getResultList()).map(rows::addAll);
        }
        return done.replaceWith(rows);
    }

    private static List<BatchLedger> join(
            RunLedger ledger, List<BatchRow> batches, List<StepRow> steps, List<ResourceRow> resources) {
        Map<String, List<StepRow>> stepsByBatch = steps.stream().collect(Collectors.groupingBy(step -> step.batch));
        Map<String, ResourceRow> byAddress =
                resources.stream().collect(Collectors.toMap(row -> row.address, row -> row));
        return batches.stream()
                .map(batch -> new BatchLedger(
                        ledger, batch, stepsByBatch.getOrDefault(batch.id, List.of()), byAddress.get(batch.address)))
                .toList();
    }
}
