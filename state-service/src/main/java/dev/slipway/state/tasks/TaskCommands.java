package dev.slipway.state.tasks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.slipway.contracts.crypto.Digests;
import dev.slipway.contracts.state.TaskCalls;
import dev.slipway.contracts.tasks.Delivery;
import dev.slipway.contracts.tasks.Firing;
import dev.slipway.contracts.tasks.Task;
import dev.slipway.contracts.tasks.TaskSetup;
import dev.slipway.state.database.Database;
import dev.slipway.state.database.Vault;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;

/** Stores, changes and deletes tasks, and queues the firings that users ask for. */
@Path("/internal/v1")
public class TaskCommands {
    private final Database database;
    private final TaskTransactions transactions;
    private final Vault vault;

    TaskCommands(Database database, TaskTransactions transactions, Vault vault) {
        this.database = database;
        this.transactions = transactions;
        this.vault = vault;
    }

    @POST
    @Path("task-setup")
    @Produces(MediaType.APPLICATION_JSON)
    public Uni<Long> replaceSetup(TaskSetup setup) {
        return database.transaction(session -> BookRow.lock(session)
                .invoke(book -> book.setSetup(setup, vault))
                .map(book -> book.ended));
    }

    @POST
    @Path("tasks")
    public Uni<TaskCalls.Queued> store(TaskCalls.Store store) {
        Task task = store.task();
        return transactions.change(
                Task.stack(task.spec().name()),
                (transaction, ledger) -> transaction
                        .session()
                        .find(FiringRow.class, requireNonNullElse(store.baseline(), ""))
                        .map(baseline -> queued(
                                switch (store.occasion()) {
                                    case CONFIGURED -> ledger.configure(task);
                                    case CREATED -> {
                                        ledger.create(task, baseline);
                                        yield Optional.empty();
                                    }
                                    case UPDATED -> ledger.update(task, /* apply= */ false);
                                    case UPDATED_TO_APPLY -> ledger.update(task, /* apply= */ true);
                                })));
    }

    @POST
    @Path("tasks/{name}/setup")
    public Uni<Void> adopt(@RestPath String name, TaskSetup setup) {
        return change(Task.stack(name), ledger -> ledger.adopt(name, setup));
    }

    @POST
    @Path("tasks/{name}/enabled")
    public Uni<Void> enable(@RestPath String name, @RestQuery boolean value) {
        return change(Task.stack(name), ledger -> ledger.enable(name, value));
    }

    @POST
    @Path("tasks/{name}/deletion")
    public Uni<TaskCalls.Queued> delete(@RestPath String name, @RestQuery boolean destroy) {
        return transactions.change(
                Task.stack(name), (transaction, ledger) -> Uni.createFrom().item(queued(ledger.delete(name, destroy))));
    }

    @POST
    @Path("tasks/{name}/deliveries")
    @Produces(MediaType.APPLICATION_JSON)
    public Uni<Boolean> deliver(@RestPath String name, Delivery delivery) {
        return transactions.change(
                Task.stack(name),
                (transaction, ledger) -> transaction
                        .session()
                        .createNativeQuery(
                                "insert into task_deliveries select stack, ?2 from tasks where stack = ?1 on conflict do nothing")
                        .setParameter(1, Task.stack(name))
                        .setParameter(2, Digests.id(delivery.delivery()))
                        .executeUpdate()
                        .map(inserted -> inserted > 0)
                        .invoke(first -> {
                            if (first) {
                                ledger.deliver(name, delivery);
                            }
                        }));
    }

    @POST
    @Path("firings")
    public Uni<Firing> fire(TaskCalls.Request request) {
        String stack = Task.stack(request.task().spec().name());
        String id = (request.key() == null
                        ? UUID.randomUUID()
                        : UUID.nameUUIDFromBytes(
                                Digests.id(stack, request.purpose().name(), request.key())
                                        .getBytes(UTF_8)))
                .toString();
        return transactions.change(
                stack,
                (transaction, ledger) -> transaction
                        .session()
                        .find(FiringRow.class, id)
                        .map(earlier -> (earlier == null
                                        ? ledger.request(id, request.task(), request.purpose(), request.reason())
                                        : earlier)
                                .view(vault)));
    }

    @POST
    @Path("firings/{id}/withdrawal")
    public Uni<Firing> withdraw(@RestPath String id) {
        return find(id).call(firing -> change(firing.stack, ledger -> ledger.withdraw(id)))
                .chain(() -> find(id))
                .map(firing -> firing.view(vault));
    }

    private Uni<FiringRow> find(String id) {
        return FiringRow.find(database, id);
    }

    private Uni<Void> change(String stack, Consumer<TaskLedger> rule) {
        return transactions
                .change(
                        stack,
                        (transaction, ledger) -> Uni.createFrom().item(ledger).invoke(rule))
                .replaceWithVoid();
    }

    private TaskCalls.Queued queued(Optional<FiringRow> firing) {
        return new TaskCalls.Queued(firing.map(row -> row.view(vault)).orElse(null));
    }
}
