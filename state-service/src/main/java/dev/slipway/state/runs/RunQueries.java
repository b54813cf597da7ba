package dev.slipway.state.runs;

import dev.slipway.contracts.api.Page;
import dev.slipway.contracts.api.PlanView;
import dev.slipway.contracts.api.RunEvent;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.RunView;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.api.StepView;
import dev.slipway.contracts.planning.EventPage;
import dev.slipway.contracts.planning.FoundServices;
import dev.slipway.state.database.Database;
import dev.slipway.state.database.Vault;
import dev.slipway.state.http.Pages;
import dev.slipway.state.http.Refusals;
import dev.slipway.state.http.StackFilter;
import dev.slipway.state.ledger.DocumentRow;
import dev.slipway.state.ledger.EventPageRow;
import dev.slipway.state.ledger.RunRow;
import dev.slipway.state.ledger.StepRow;
import dev.slipway.state.ledger.Watchers;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.time.Duration;
import java.util.List;
import org.hibernate.reactive.mutiny.Mutiny;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Reads runs, with their plans, steps and events. Times to wait are in milliseconds. */
@Path("/internal/v1")
public class RunQueries {
    private static final int PAGES_AT_ONCE = 16;

    private final Database database;
    private final Vault vault;
    private final Watchers watchers;

    RunQueries(Database database, Vault vault, Watchers watchers) {
        this.database = database;
        this.vault = vault;
        this.watchers = watchers;
    }

    @GET
    @Path("runs")
    public Uni<Page<RunView>> list(
            @RestQuery @Nullable String stack,
            @RestQuery List<String> pattern,
            @RestQuery @Nullable String cursor,
            @RestQuery int limit) {
        StackFilter filter = new StackFilter(pattern);
        String query = "from RunRow where number < :cursor" + filter.condition("stack")
                + (stack == null ? "" : " and stack = :stack");
        long before = Refusals.number(cursor, Long.MAX_VALUE);
        return database.read(session -> {
                    Mutiny.SelectionQuery<RunRow> runs = filter.select(
                                    session, query + " order by number desc", RunRow.class)
                            .setParameter("cursor", before)
                            .setMaxResults(Pages.rowsFor(limit));
                    return (stack == null ? runs : runs.setParameter("stack", stack)).getResultList();
                })
                .map(rows -> Pages.of(rows, limit, row -> row.view(vault), RunRow::number));
    }

    @GET
    @Path("runs/{id}")
    public Uni<RunView> run(@RestPath String id, @RestQuery long wait) {
        return watchers.await(
                        id,
                        Duration.ofMillis(wait),
                        () -> database.read(session -> find(session, id)),
                        run -> run.status().ended() || run.status() == RunStatus.AWAITING_APPROVAL)
                .map(run -> run.view(vault));
    }

    @GET
    @Path("runs/{id}/plan")
    public Uni<PlanView> plan(@RestPath String id) {
        return database.read(session -> find(session, id).chain(run -> {
            if (!run.planned()) {
                throw Refusals.conflict(
                        "not_planned",
                        "Run " + id + " has no plan: its status is "
                                + run.status().wireName() + ".");
            }
            return DocumentRow.read(session, id, DocumentRow.PLAN_VIEW, vault);
        }));
    }

    @GET
    @Path("runs/{id}/services")
    public Uni<FoundServices> services(@RestPath String id) {
        return database.read(session -> find(session, id)
                .chain(() -> session.find(DocumentRow.class, new DocumentRow.Key(id, DocumentRow.SERVICES.name())))
                .onItem()
                .ifNull()
                .failWith(() -> Refusals.conflict(
                        "no_services", "Run " + id + " is not a run about services that has come to its end."))
                .chain(() -> DocumentRow.read(session, id, DocumentRow.SERVICES, vault)));
    }

    @GET
    @Path("runs/{id}/steps")
    public Uni<Page<StepView>> steps(
            @RestPath String id,
            @RestQuery @Nullable StepStatus status,
            @RestQuery @Nullable String cursor,
            @RestQuery int limit) {
        long after = Refusals.number(cursor, -1);
        return database.read(session -> find(session, id)
                        .chain(() -> session.createSelectionQuery("""
                                from StepRow where run = :run and not readOnly and position > :cursor
                                and status in :statuses order by position""", StepRow.class)
                                .setParameter("run", id)
                                .setParameter("cursor", (int) Math.min(after, Integer.MAX_VALUE))
                                .setParameter(
                                        "statuses", status == null ? List.of(StepStatus.values()) : List.of(status))
                                .setMaxResults(Pages.rowsFor(limit))
                                .getResultList()))
                .map(rows -> Pages.of(rows, limit, row -> row.view(vault), StepRow::position));
    }

    @GET
    @Path("runs/{id}/steps/{step}")
    public Uni<StepView> step(@RestPath String id, @RestPath String step) {
        return database.read(session -> find(session, id)
                        .chain(() -> session.createSelectionQuery(
                                        "from StepRow where id = :step and run = :run and not readOnly", StepRow.class)
                                .setParameter("step", step)
                                .setParameter("run", id)
                                .getSingleResultOrNull()))
                .map(row -> Refusals.found(row, "step", step).view(vault));
    }

    @GET
    @Path("runs/{id}/events")
    public Uni<EventPage> events(@RestPath String id, @RestQuery long cursor, @RestQuery long wait) {
        return watchers.await(
                id,
                Duration.ofMillis(wait),
                () -> database.read(session -> find(session, id).chain(run -> eventsAfter(session, run, cursor))),
                page -> page.ended() || !page.events().isEmpty());
    }

    private Uni<EventPage> eventsAfter(Mutiny.Session session, RunRow run, long cursor) {
        if (cursor >= run.lastEvent()) {
            return Uni.createFrom()
                    .item(new EventPage(List.of(), cursor, true, run.status().ended()));
        }
        return session.createSelectionQuery(
                        "from EventPageRow where run = :run and lastEvent > :cursor order by lastEvent",
                        EventPageRow.class)
                .setParameter("run", run.id())
                .setParameter("cursor", cursor)
                .setMaxResults(PAGES_AT_ONCE)
                .getResultList()
                .map(pages -> {
                    List<RunEvent> events = pages.stream()
                            .flatMap(page -> page.events(vault).stream())
                            .filter(event -> event.id() > cursor)
                            .toList();
                    long last = events.getLast().id();
                    boolean caughtUp = last >= run.lastEvent();
                    return new EventPage(
                            events, last, caughtUp, caughtUp && run.status().ended());
                });
    }

    private static Uni<RunRow> find(Mutiny.Session session, String id) {
        return session.find(RunRow.class, id).map(run -> Refusals.found(run, "run", id));
    }
}
