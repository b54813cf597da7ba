package dev.slipway.state.stacks;

import dev.slipway.contracts.api.Action;
import dev.slipway.contracts.api.OutputView;
import dev.slipway.contracts.api.Page;
import dev.slipway.contracts.api.StackView;
import dev.slipway.contracts.planning.StackState;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.contracts.state.StackHistory;
import dev.slipway.state.database.Database;
import dev.slipway.state.database.Vault;
import dev.slipway.state.http.Pages;
import dev.slipway.state.http.Refusals;
import dev.slipway.state.http.StackFilter;
import dev.slipway.state.ledger.RunRow;
import dev.slipway.state.ledger.StackRow;
import dev.slipway.state.ledger.Transactions;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Reads stacks. */
@Path("/internal/v1")
public class StackQueries {
    private static final String COUNTED =
            "select s, (select count(*) from ResourceRow r where r.stack = s.name) from StackRow s ";

    private record Counted(StackRow stack, Long resources) {
        StackView view() {
            return stack.view(resources);
        }
    }

    private final Database database;
    private final Transactions transactions;
    private final Vault vault;

    StackQueries(Database database, Transactions transactions, Vault vault) {
        this.database = database;
        this.transactions = transactions;
        this.vault = vault;
    }

    @GET
    @Path("stacks")
    public Uni<Page<StackView>> list(
            @RestQuery List<String> pattern, @RestQuery @DefaultValue("") String cursor, @RestQuery int limit) {
        StackFilter filter = new StackFilter(pattern);
        return database.read(session -> filter.select(
                                session,
                                COUNTED + "where s.name > :cursor" + filter.condition("s.name") + " order by s.name",
                                Counted.class)
                        .setParameter("cursor", cursor)
                        .setMaxResults(Pages.rowsFor(limit))
                        .getResultList())
                .map(rows ->
                        Pages.of(rows, limit, Counted::view, row -> row.stack().name()))
                .chain(page -> withLastRuns(page.items()).map(stacks -> new Page<>(stacks, page.next())));
    }

    @GET
    @Path("stacks/{stack}")
    public Uni<StackView> stack(@RestPath String stack) {
        return database.read(session -> session.createSelectionQuery(COUNTED + "where s.name = :name", Counted.class)
                        .setParameter("name", stack)
                        .getSingleResultOrNull())
                .map(row -> Refusals.found(row, "stack", stack).view())
                .chain(view -> withLastRuns(List.of(view)).map(List::getFirst));
    }

    @GET
    @Path("stacks/{stack}/outputs")
    public Uni<Map<String, OutputView>> outputs(@RestPath String stack) {
        return find(stack).map(row -> Refusals.found(row, "stack", stack).outputs(vault));
    }

    @GET
    @Path("stacks/{stack}/state")
    public Uni<StackState> state(@RestPath String stack) {
        return transactions.onStack(stack, transaction -> States.read(transaction, vault));
    }

    @GET
    @Path("stacks/{stack}/history")
    public Uni<StackHistory> history(@RestPath String stack) {
        return find(stack).map(row -> row == null ? StackHistory.NONE : row.history(vault));
    }

    /** The cursor counts the addresses before the page, since an address can be too long for a URL. */
    @GET
    @Path("stacks/{stack}/addresses")
    public Uni<Page<String>> addresses(
            @RestPath String stack, @RestQuery @Nullable String cursor, @RestQuery int limit) {
        int skipped = Math.clamp(Refusals.number(cursor, 0), 0, Integer.MAX_VALUE - limit);
        return find(stack)
                .invoke(row -> Refusals.found(row, "stack", stack))
                .chain(() -> database.read(session -> session.createSelectionQuery(
                                "select address from ResourceRow where stack = :stack order by address", String.class)
                        .setParameter("stack", stack)
                        .setFirstResult(skipped)
                        .setMaxResults(Pages.rowsFor(limit))
                        .getResultList()))
                .map(rows -> Pages.of(rows, limit, address -> address, last -> skipped + limit));
    }

    @POST
    @Path("stacks/{stack}/objects")
    public Uni<List<StoredResource>> objects(@RestPath String stack, List<String> addresses) {
        return transactions
                .onStack(stack, transaction -> transaction.resources(addresses))
                .map(rows -> rows.stream().map(row -> row.stored(vault)).toList());
    }

    private Uni<List<StackView>> withLastRuns(List<StackView> stacks) {
        return database.read(session -> session.createSelectionQuery("""
                        from RunRow where number in (
                            select (select max(r.number) from RunRow r where r.stack = s.name and r.action <> :services)
                            from StackRow s where s.name in :names)""", RunRow.class)
                        .setParameter("services", Action.SERVICES)
                        .setParameter(
                                "names", stacks.stream().map(StackView::name).toList())
                        .getResultList())
                .map(runs -> runs.stream().collect(Collectors.toMap(RunRow::stack, run -> run.view(vault))))
                .map(runs -> stacks.stream()
                        .map(stack -> stack.withLastRun(runs.get(stack.name())))
                        .toList());
    }

    private Uni<StackRow> find(String name) {
        return database.read(session -> session.find(StackRow.class, name));
    }
}
