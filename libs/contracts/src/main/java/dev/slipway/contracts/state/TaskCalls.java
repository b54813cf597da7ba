package dev.slipway.contracts.state;

import static dev.slipway.contracts.state.StateClient.escape;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.Page;
import dev.slipway.contracts.tasks.Delivery;
import dev.slipway.contracts.tasks.Firing;
import dev.slipway.contracts.tasks.Task;
import dev.slipway.contracts.tasks.TaskEvent;
import dev.slipway.contracts.tasks.TaskSetup;
import dev.slipway.contracts.tasks.TaskSource;
import dev.slipway.contracts.tasks.TaskSpec;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the gateway asks of the state service about tasks. */
public final class TaskCalls {
    /** Why a task is stored. */
    public enum Occasion {
        /** Its configuration was handed over. It replaces any task of its name, and is applied. */
        CONFIGURED,
        /** Refused if the name is taken. */
        CREATED,
        /** Refused if there is no such task. */
        UPDATED,
        /** The same, and it is applied at once. */
        UPDATED_TO_APPLY
    }

    /** {@code baseline} is a firing that has read the task's inputs. Only a change since then triggers the task. */
    public record Store(
            Task task, Occasion occasion, @Nullable String baseline) {}

    /** The firing that a change has queued, if any. */
    public record Queued(@Nullable Firing firing) {}

    /** A firing that somebody asks for. A repeated {@code key} names the same one. */
    public record Request(
            Task task,
            Firing.Purpose purpose,
            Firing.Reason reason,
            @Nullable String key) {}

    /**
     * A stored task.
     *
     * @param configured it came from a configuration, and not from the API
     * @param events those that count for its health, newest first
     */
    public record Summary(
            TaskSource source, String owner, boolean configured, boolean enabled, List<TaskEvent> events) {
        public TaskSpec shown() {
            return source.spec().withEnabled(enabled).withoutSecrets();
        }
    }

    private final StateClient client;

    public TaskCalls(StateClient client) {
        this.client = client;
    }

    /** The one that was handed over last. */
    public TaskSetup setup() {
        return Json.read(client.fetch("task-setup"), TaskSetup.class);
    }

    /** Gives the number of the last firing that has ended. */
    public long replaceSetup(TaskSetup setup) {
        return Json.read(client.post("task-setup", setup), Long.class);
    }

    public List<Summary> summaries() {
        return Json.read(client.fetch("tasks"), new TypeReference<>() {});
    }

    public Summary summary(String name) {
        return Json.read(client.fetch(path(name) + "/summary"), Summary.class);
    }

    public Task task(String name) {
        return Json.read(client.fetch(path(name)), Task.class);
    }

    public Optional<Firing> store(Store store) {
        return queued(client.post("tasks", store));
    }

    public void adopt(String name, TaskSetup setup) {
        var unused = client.post(path(name) + "/setup", setup);
    }

    public void enable(String name, boolean enabled) {
        var unused = client.post(path(name) + "/enabled?value=" + enabled);
    }

    /** The task goes when its open firings have ended. */
    public Optional<Firing> delete(String name, boolean destroy) {
        return queued(client.post(path(name) + "/deletion?destroy=" + destroy));
    }

    /** False if the task has had a delivery with that id. */
    public boolean deliver(String name, Delivery delivery) {
        return Json.read(client.post(path(name) + "/deliveries", delivery), Boolean.class);
    }

    /** Newest first. */
    public Page<TaskEvent> events(String name, @Nullable String cursor, int limit) {
        return Json.read(
                client.fetch(
                        path(name) + "/events?limit=" + limit + (cursor == null ? "" : "&cursor=" + escape(cursor))),
                new TypeReference<>() {});
    }

    public Firing fire(Request request) {
        return Json.read(client.post("firings", request), Firing.class);
    }

    /** Answers when the firing has ended, or after {@code wait}. */
    public Firing firing(String id, Duration wait) {
        return Json.read(client.fetch("firings/" + escape(id) + "?wait=" + wait.toMillis()), Firing.class);
    }

    /** Lets no more attempts start. One that is under way has to be cancelled as a run. */
    public Firing withdraw(String id) {
        return Json.read(client.post("firings/" + escape(id) + "/withdrawal"), Firing.class);
    }

    /** The events of all tasks that ended after the one with this number. Answers when there are any, or after {@code wait}. */
    public List<Firing> ended(long after, Duration wait) {
        return Json.read(client.fetch("firings?after=" + after + "&wait=" + wait.toMillis()), new TypeReference<>() {});
    }

    private static Optional<Firing> queued(byte[] answer) {
        return Optional.ofNullable(Json.read(answer, Queued.class).firing());
    }

    private static String path(String name) {
        return "tasks/" + escape(name);
    }

    /** In the words of Consul-Terraform-Sync, for which clients look. */
    public static RefusedException taken(String name) {
        return new RefusedException(400, "task_exists", "task with name " + name + " already exists");
    }
}
