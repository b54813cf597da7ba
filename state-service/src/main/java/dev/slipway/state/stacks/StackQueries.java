package dev.slipway.state.stacks;

import dev.slipway.contracts.api.OutputView;
import dev.slipway.contracts.api.Page;
import dev.slipway.contracts.api.StackView;
import dev.slipway.contracts.planning.RunSettings;
import dev.slipway.contracts.planning.StackState;
import dev.slipway.state.database.Database;
import dev.slipway.state.database.Vault;
import dev.slipway.state.http.Pages;
import dev.slipway.state.http.Refusals;
import dev.slipway.state.ledger.StackRow;
import dev.slipway.state.ledger.Transactions;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.Map;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;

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
    public Uni<Page<StackView>> list(@RestQuery @DefaultValue("") String cursor, @RestQuery int limit) {
        return database.read(session -> session.createSelectionQuery(
                                COUNTED + "where s.name > :cursor order by s.name", Counted.class)
                        .setParameter("cursor", cursor)
                        .setMaxResults(limit + 1)
                        .getResultList())
                .map(rows ->
                        Pages.of(rows, limit, Counted::view, row -> row.stack().name()));
    }

    @GET
    @Path("stacks/{stack}")
    public Uni<StackView> stack(@RestPath String stack) {
        return database.read(session -> session.createSelectionQuery(COUNTED + "where s.name = :name", Counted.class)
                        .setParameter("name", stack)
                        .getSingleResultOrNull())
                .map(row -> Refusals.found(row, "stack", stack).view());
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

    /** No content if the stack has never been applied, or does not exist. */
    @GET
    @Path("stacks/{stack}/last-applied")
    public Uni<RunSettings> lastApplied(@RestPath String stack) {
        return find(stack)
                .onItem()
                .ifNotNull()
                .transformToUni(row -> Uni.createFrom().optional(row.lastApplied(vault)));
    }

    private Uni<StackRow> find(String name) {
        return database.read(session -> session.find(StackRow.class, name));
    }
}
