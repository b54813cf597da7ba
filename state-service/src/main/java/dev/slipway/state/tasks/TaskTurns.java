package dev.slipway.state.tasks;

import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.planning.NewRun;
import dev.slipway.contracts.planning.TaskTurn;
import dev.slipway.state.callers.CalledBy;
import dev.slipway.state.callers.Role;
import dev.slipway.state.database.Database;
import dev.slipway.state.database.Vault;
import dev.slipway.state.ledger.RunLedger;
import dev.slipway.state.ledger.RunRow;
import dev.slipway.state.ledger.Transaction;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Tells a planner where a task stands, and starts the runs that it asks for. */
@Path("/internal/v1")
@CalledBy(Role.PLANNER)
public class TaskTurns {
    private record Version(String stack, long version) {}

    private record Open(String stack, @Nullable RunStatus run) {}

    private final Database database;
    private final TaskTransactions transactions;
    private final Vault vault;

    TaskTurns(Database database, TaskTransactions transactions, Vault vault) {
        this.database = database;
        this.transactions = transactions;
        this.vault = vault;
    }

    @GET
    @Path("planning/tasks")
    public Uni<List<TaskTurn.Mark>> marks() {
        return database.read(session -> session.createSelectionQuery(
                        "select stack, version from TaskRow", Version.class)
                .getResultList()
                .chain(tasks -> session.createSelectionQuery(
                                "select f.stack, r.status from FiringRow f left join RunRow r on r.id = f.liveRun where f.endedAt is null",
                                Open.class)
                        .getResultList()
                        .map(open -> marks(tasks, open))));
    }

    @POST
    @Path("planning/tasks/{stack}/turn")
    public Uni<TaskTurn> turn(@RestPath String stack) {
        return transactions.turn(
                stack,
                (transaction, ledger) -> Uni.createFrom()
                        .optional(ledger.liveRun())
                        .onItem()
                        .ifNotNull()
                        .transformToUni(run -> transaction
                                .session()
                                .find(RunRow.class, run)
                                .invoke(row -> ledger.settle(row.view(vault))))
                        .map(settled -> ledger.turn()));
    }

    @POST
    @Path("planning/tasks/{stack}/triggers")
    public Uni<TaskTurn> trigger(@RestPath String stack, TaskTurn.Trigger trigger) {
        return transactions.turn(stack, (transaction, ledger) -> {
            FiringRow firing = ledger.trigger(trigger);
            if (trigger.attempt() != null) {
                ledger.attempt(firing, trigger.attempt(), run -> start(transaction, run));
            }
            return Uni.createFrom().item(ledger.turn());
        });
    }

    @POST
    @Path("planning/tasks/{stack}/attempts")
    public Uni<TaskTurn> attempt(
            @RestPath String stack, @RestQuery String firing, @RestQuery int made, TaskTurn.Attempt attempt) {
        return transactions.turn(stack, (transaction, ledger) -> {
            ledger.attempt(ledger.due(firing, made), attempt, run -> start(transaction, run));
            return Uni.createFrom().item(ledger.turn());
        });
    }

    private static String start(Transaction transaction, NewRun request) {
        RunLedger run = transaction.newRun(request, "");
        run.accept(request.settings());
        return run.run().id();
    }

    private static List<TaskTurn.Mark> marks(List<Version> tasks, List<Open> open) {
        Set<String> waiting = open.stream()
                .filter(firing -> firing.run() == null || firing.run().ended())
                .map(Open::stack)
                .collect(Collectors.toSet());
        Map<String, Long> versions = new HashMap<>();
        open.forEach(firing -> versions.put(firing.stack(), 0L));
        tasks.forEach(task -> versions.put(task.stack(), task.version()));
        return versions.entrySet().stream()
                .map(task -> new TaskTurn.Mark(task.getKey(), task.getValue(), waiting.contains(task.getKey())))
                .toList();
    }
}
