package dev.slipway.state.tasks;

import static java.util.Objects.requireNonNull;

import dev.slipway.contracts.api.Page;
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.contracts.state.TaskCalls;
import dev.slipway.contracts.tasks.Firing;
import dev.slipway.contracts.tasks.Task;
import dev.slipway.contracts.tasks.TaskEvent;
import dev.slipway.contracts.tasks.TaskHealth;
import dev.slipway.contracts.tasks.TaskSetup;
import dev.slipway.state.database.Database;
import dev.slipway.state.database.Vault;
import dev.slipway.state.http.Pages;
import dev.slipway.state.http.Refusals;
import dev.slipway.state.ledger.Watchers;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import org.hibernate.reactive.mutiny.Mutiny;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Reads tasks, their events and their firings. Times to wait are in milliseconds. */
@Path("/internal/v1")
public class TaskQueries {
    private static final int FIRINGS_AT_ONCE = 500;

    private final Database database;
    private final Vault vault;
    private final Watchers watchers;

    TaskQueries(Database database, Vault vault, Watchers watchers) {
        this.database = database;
        this.vault = vault;
        this.watchers = watchers;
    }

    @GET
    @Path("task-setup")
    public Uni<TaskSetup> setup() {
        return database.read(session -> session.find(BookRow.class, BookRow.ID))
                .map(
                        book -> book.setup(vault)
                                .orElseThrow(
                                        () -> new RefusedException(
                                                404,
                                                "no_task_setup",
                                                "This server has no configuration for tasks yet. Give it one with \"slipway start -config-file FILE\".")));
    }

    @GET
    @Path("tasks")
    public Uni<List<TaskCalls.Summary>> summaries() {
        return database.read(session -> session.createSelectionQuery("from TaskRow order by name", TaskRow.class)
                .getResultList()
                .chain(tasks -> session.createNativeQuery("""
          select f.* from tasks t, lateral
            (select * from task_firings where stack = t.stack and listed order by number desc limit ?1) f
          order by f.number desc""", FiringRow.class)
                        .setParameter(1, TaskHealth.EVENTS)
                        .getResultList()
                        .map(events -> events.stream().collect(Collectors.groupingBy(event -> event.stack)))
                        .map(events -> tasks.stream()
                                .map(task -> summary(task, events.getOrDefault(task.stack, List.of())))
                                .toList())));
    }

    @GET
    @Path("tasks/{name}/summary")
    public Uni<TaskCalls.Summary> summary(@RestPath String name) {
        return database.read(session -> find(session, name)
                .chain(task ->
                        events(session, task, Long.MAX_VALUE, TaskHealth.EVENTS).map(events -> summary(task, events))));
    }

    @GET
    @Path("tasks/{name}")
    public Uni<Task> task(@RestPath String name) {
        return database.read(session -> find(session, name)).map(row -> row.task(vault));
    }

    @GET
    @Path("tasks/{name}/events")
    public Uni<Page<TaskEvent>> history(
            @RestPath String name, @RestQuery @Nullable String cursor, @RestQuery int limit) {
        long before = Refusals.number(cursor, Long.MAX_VALUE);
        return database.read(session ->
                        find(session, name).chain(task -> events(session, task, before, Pages.rowsFor(limit))))
                .map(rows -> Pages.of(rows, limit, this::event, row -> requireNonNull(row.number)));
    }

    @GET
    @Path("firings/{id}")
    public Uni<Firing> firing(@RestPath String id, @RestQuery long wait) {
        return watchers.await(
                id,
                Duration.ofMillis(wait),
                () -> FiringRow.find(database, id).map(row -> row.view(vault)),
                Firing::ended);
    }

    @GET
    @Path("firings")
    public Uni<List<Firing>> ended(@RestQuery long after, @RestQuery long wait) {
        return watchers.await(
                        TaskTransactions.ANY_FIRING,
                        Duration.ofMillis(wait),
                        () -> database.read(session -> session.createSelectionQuery(
                                        "from FiringRow where number > :after and purpose in (APPLY, DESTROY) order by number",
                                        FiringRow.class)
                                .setParameter("after", after)
                                .setMaxResults(FIRINGS_AT_ONCE)
                                .getResultList()),
                        rows -> !rows.isEmpty())
                .map(rows -> rows.stream().map(row -> row.view(vault)).toList());
    }

    private TaskCalls.Summary summary(TaskRow row, List<FiringRow> events) {
        Task task = row.task(vault);
        return new TaskCalls.Summary(
                task.source(),
                task.setup().owner(),
                row.configured,
                row.enabled,
                events.stream().map(this::event).toList());
    }

    private TaskEvent event(FiringRow row) {
        return TaskEvent.of(row.view(vault));
    }

    private static Uni<List<FiringRow>> events(Mutiny.Session session, TaskRow task, long before, int limit) {
        return session.createSelectionQuery(
                        "from FiringRow where stack = :stack and listed and number < :before order by number desc",
                        FiringRow.class)
                .setParameter("stack", task.stack)
                .setParameter("before", before)
                .setMaxResults(limit)
                .getResultList();
    }

    private static Uni<TaskRow> find(Mutiny.Session session, String name) {
        return session.find(TaskRow.class, Task.stack(name)).map(row -> Refusals.found(row, "task", name));
    }
}
