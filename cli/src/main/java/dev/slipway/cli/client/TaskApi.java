package dev.slipway.cli.client;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.slipway.cli.shell.CommandException;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.Page;
import dev.slipway.contracts.api.StoredBundle;
import dev.slipway.contracts.tasks.Firing;
import dev.slipway.contracts.tasks.Handover;
import dev.slipway.contracts.tasks.TaskEvent;
import dev.slipway.contracts.tasks.TaskRequest;
import dev.slipway.contracts.tasks.TaskResponse;
import dev.slipway.contracts.tasks.TaskSetup;
import dev.slipway.contracts.tasks.TaskSpec;
import dev.slipway.contracts.tasks.Trial;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The routes of tasks. */
public final class TaskApi {
    private static final Duration LONG_TIMEOUT = Duration.ofMinutes(10);
    private static final long POLL_PAUSE_MILLIS = 200;

    /** What a request does besides storing a task. */
    public enum Run {
        NONE(""),
        NOW("?run=now"),
        /** Only plans, and stores nothing. */
        INSPECT("?run=inspect");

        private final String query;

        Run(String query) {
            this.query = query;
        }

        /** The answer comes when the run has ended, however long that takes. */
        private Duration timeout() {
            return this == NONE ? Request.USUAL_TIMEOUT : Duration.ZERO;
        }
    }

    /** The part of a task's status that the CLI shows. */
    public record Status(String status) {}

    private record Enabled(boolean enabled) {}

    /** A request that counts how often it was sent. */
    private static final class Counted {
        private final AtomicInteger sent = new AtomicInteger();
        private final Request request;

        Counted(String method, String path, Object body, Duration timeout) {
            byte[] json = Json.bytes(body);
            Map<String, String> headers = Map.of(
                    "Content-Type",
                    "application/json",
                    "Idempotency-Key",
                    UUID.randomUUID().toString());
            Content content = out -> {
                sent.incrementAndGet();
                out.write(json);
            };
            request = new Request(method, path, headers, content, timeout);
        }

        boolean repeated() {
            return sent.get() > 1;
        }
    }

    private final Api api;

    public TaskApi(Api api) {
        this.api = api;
    }

    /** Returns the bundle's id. */
    public String upload(Content bundle) {
        Request request =
                new Request("POST", "/v1/bundles", Map.of("Content-Type", "application/gzip"), bundle, LONG_TIMEOUT);
        return api.call(request, StoredBundle.class).id();
    }

    public Handover.Accepted handOver(Handover handover) {
        return api.call(new Counted("PUT", "/v1/task-setup", handover, LONG_TIMEOUT).request, Handover.Accepted.class);
    }

    /** Nothing, if the server was never given a configuration. */
    public Optional<TaskSetup> setup() {
        return ifFound(() -> api.call(Request.get("/v1/task-setup"), TaskSetup.class));
    }

    public Firing begin(Trial trial) {
        return api.call(new Counted("POST", "/v1/task-runs", trial, Request.USUAL_TIMEOUT).request, Firing.class);
    }

    public Firing awaitEnd(String id) {
        while (true) {
            Firing firing = api.call(Request.get(firingPath(id) + "?wait=60s"), Firing.class);
            if (firing.ended()) {
                return firing;
            }
            Transport.pause(POLL_PAUSE_MILLIS);
        }
    }

    /** Asks for a firing's end, and does not mind if it has come already. */
    public void cancel(String id) {
        try {
            api.send(Request.post(firingPath(id) + "/cancel"));
        } catch (ApiException e) {
            if (!e.conflict()) {
                throw e;
            }
        }
    }

    /** The events of all tasks that ended after a cursor. It waits a while for one, and may still give none. */
    public Page<Firing> endedAfter(String cursor) {
        return api.call(
                Request.get("/v1/task-runs?cursor=" + Request.escape(cursor) + "&wait=30s"),
                new TypeReference<Page<Firing>>() {});
    }

    public List<TaskSpec> tasks() {
        return api.call(Request.get("/v1/tasks"), TaskResponse.All.class).tasks();
    }

    public Map<String, Status> statuses() {
        return api.call(Request.get("/v1/status/tasks"), new TypeReference<Map<String, Status>>() {});
    }

    /** Throws the server's own words if there is no such task. */
    public void require(String name) {
        var unused = task(name);
    }

    /** The newest first. */
    public Page<TaskEvent> events(String name, int limit) {
        return api.pages(taskPath(name) + "/events?", limit, new TypeReference<Page<TaskEvent>>() {});
    }

    public TaskResponse.Inspection inspectNew(TaskRequest task) {
        Request request = new Counted("POST", "/v1/tasks" + Run.INSPECT.query, task, Run.INSPECT.timeout()).request;
        return planned(api.call(request, TaskResponse.class).run());
    }

    /** Creates and applies a task whose name was free a moment ago, as {@link #inspectNew} shows. */
    public void create(TaskRequest task) {
        Counted creation = new Counted("POST", "/v1/tasks" + Run.NOW.query, task, Run.NOW.timeout());
        try {
            api.send(creation.request);
        } catch (ApiException refusal) {
            // The server keeps a task only once it is applied. So an earlier attempt, whose answer was lost, has
            // succeeded.
            if (!creation.repeated() || ifFound(() -> task(task.task().name())).isEmpty()) {
                throw refusal;
            }
        }
    }

    public TaskResponse.Inspection inspectUpdate(TaskRequest task) {
        return planned(change("PUT", task.task().name(), task, Run.INSPECT, TaskResponse.class)
                .run());
    }

    public void update(TaskRequest task, Run run) {
        var unused = change("PUT", task.task().name(), task, run, TaskResponse.class);
    }

    public TaskResponse.Inspection inspectEnabled(String name) {
        return planned(change("PATCH", name, new Enabled(true), Run.INSPECT, TaskResponse.Patched.class)
                .inspect());
    }

    public void setEnabled(String name, boolean enabled, Run run) {
        var unused = change("PATCH", name, new Enabled(enabled), run, TaskResponse.Patched.class);
    }

    /**
     * Deletes a task that was there a moment ago, as {@link #require} shows. If it is gone now, then an attempt whose
     * answer was lost has done the work.
     *
     * @return the firing that destroys its resources, unless there is none to wait for
     */
    public Optional<String> delete(String name, boolean destroy) {
        Request request = new Request(
                "DELETE", taskPath(name) + (destroy ? "?destroy=true" : ""), Map.of(), null, Request.USUAL_TIMEOUT);
        return ifFound(() -> api.call(request, TaskResponse.Deleted.class)).map(TaskResponse.Deleted::firing);
    }

    /** Sent twice, it at worst applies the task twice, one run after the other. */
    private <T> T change(String method, String name, Object body, Run run, Class<T> type) {
        return api.call(new Counted(method, taskPath(name) + run.query, body, run.timeout()).request, type);
    }

    private TaskResponse task(String name) {
        return api.call(Request.get(taskPath(name)), TaskResponse.class);
    }

    private static TaskResponse.Inspection planned(TaskResponse.@Nullable Inspection inspection) {
        if (inspection == null) {
            throw new CommandException("The server's answer has no plan.");
        }
        return inspection;
    }

    private static <T> Optional<T> ifFound(Supplier<T> call) {
        try {
            return Optional.of(call.get());
        } catch (ApiException e) {
            if (e.notFound()) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private static String taskPath(String name) {
        if (name.isBlank() || name.startsWith(".")) {
            throw new CommandException("\"" + name + "\" is not a task's name. \"slipway task list\" lists the tasks.");
        }
        return "/v1/tasks/" + Request.escape(name);
    }

    private static String firingPath(String id) {
        return "/v1/task-runs/" + Request.escape(id);
    }
}
