package dev.slipway.contracts.state;

import static dev.slipway.contracts.state.StateClient.escape;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.planning.Decisions;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.contracts.planning.TaskTurn;
import dev.slipway.contracts.planning.Turn;
import dev.slipway.contracts.planning.TurnRequest;
import java.util.List;

/** What a planner asks of the state service. */
public final class PlannerCalls {
    private final StateClient client;

    public PlannerCalls(StateClient client) {
        this.client = client;
    }

    /** The stacks that have a queued or an active run. */
    public List<String> openStacks() {
        return Json.read(client.fetch("planning/stacks"), new TypeReference<>() {});
    }

    /** Starts the stack's oldest queued run if none is active, and says what has happened. */
    public Turn turn(String stack, TurnRequest request) {
        return Json.read(client.post("planning/stacks/" + escape(stack) + "/turn", request), Turn.class);
    }

    /** A load that is not followed by {@link #record} counts as a crash of the planner. */
    public RunSnapshot load(String run) {
        return Json.read(client.post("planning/runs/" + escape(run) + "/load"), RunSnapshot.class);
    }

    /** Refused if the run has left the {@code phase} that the decisions were made in. */
    public RunStatus record(String run, RunStatus phase, Decisions decisions) {
        String path = "planning/runs/" + escape(run) + "/decisions?phase=" + phase.name();
        return Json.read(client.post(path, decisions), RunStatus.class);
    }

    /** Every task, and every stack that has an open firing. */
    public List<TaskTurn.Mark> tasks() {
        return Json.read(client.fetch("planning/tasks"), new TypeReference<>() {});
    }

    /** Ends or retries a firing whose run has ended, and says what is to be done. */
    public TaskTurn taskTurn(String stack) {
        return Json.read(client.post(taskPath(stack) + "/turn"), TaskTurn.class);
    }

    public TaskTurn trigger(String stack, TaskTurn.Trigger trigger) {
        return Json.read(client.post(taskPath(stack) + "/triggers", trigger), TaskTurn.class);
    }

    /** Refused if this attempt has been made already. */
    public TaskTurn attempt(String stack, TaskTurn.Due due, TaskTurn.Attempt attempt) {
        return Json.read(
                client.post(
                        taskPath(stack) + "/attempts?firing=" + escape(due.firing()) + "&made=" + due.attempts(),
                        attempt),
                TaskTurn.class);
    }

    private static String taskPath(String stack) {
        return "planning/tasks/" + escape(stack);
    }
}
