package dev.slipway.gateway.tasks;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import dev.slipway.configuration.tasks.Placements;
import dev.slipway.configuration.tasks.TaskRules;
import dev.slipway.contracts.api.Caller;
import dev.slipway.contracts.bundle.Bundle;
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.contracts.tasks.Placement;
import dev.slipway.contracts.tasks.Task;
import dev.slipway.contracts.tasks.TaskRequest;
import dev.slipway.contracts.tasks.TaskSetup;
import dev.slipway.contracts.tasks.TaskSource;
import dev.slipway.contracts.work.LocalWork;
import dev.slipway.gateway.GatewaySettings;
import dev.slipway.gateway.LimitSettings;
import dev.slipway.gateway.StateAccess;
import dev.slipway.gateway.http.Bodies;
import dev.slipway.gateway.http.Parameters;
import dev.slipway.gateway.http.SizeLimit;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Checks what a client sends for a task, and completes it. */
@Singleton
public final class Definitions {

    private final StateAccess state;
    private final GatewaySettings settings;
    private final LimitSettings limits;

    Definitions(StateAccess state, GatewaySettings settings, LimitSettings limits) {
        this.state = state;
        this.settings = settings;
        this.limits = limits;
    }

    <T extends Record> T read(@Nullable InputStream body, Class<T> type, String example) throws IOException {
        byte[] json = Bodies.read(requireNonNullElse(body, InputStream.nullInputStream()), SizeLimit.request(limits));
        return Completeness.check(Bodies.parse(json, type, example));
    }

    /** Only the local server keeps a caller's environment. */
    TaskSetup setup(TaskSetup sent) {
        try {
            var unused = ZoneId.of(sent.timeZone());
        } catch (DateTimeException e) {
            throw Parameters.bad("\"setup.time_zone\" is not a time zone.");
        }
        if (sent.driver().terraform() != null
                && !settings.localWork()
                && !LocalWork.inCallersDirectory(settings.local(), sent.caller())) {
            throw new RefusedException(
                    422,
                    LocalWork.OFF,
                    "The Terraform driver runs a program on an executor's own machine. " + LocalWork.HOW_TO_ALLOW);
        }
        return settings.local()
                ? sent
                : sent.withCaller(
                        new Caller(sent.caller().directory(), sent.caller().home(), Map.of()));
    }

    /** A mistake is refused with {@code status}, which differs among the routes. */
    Task task(TaskSource source, TaskSetup setup, int status) {
        List<TaskRules.Mistake> mistakes = TaskRules.check(source, setup);
        if (!mistakes.isEmpty()) {
            throw invalid(
                    status,
                    source,
                    mistakes.stream().map(TaskRules.Mistake::message).collect(Collectors.joining(" ")));
        }
        Placement placement = source.placement();
        if (placement.bundle() != null) {
            requireBundle(placement.bundle());
        } else if (setup.driver().terraform() == null || (placement.moduleDirectory() != null && !settings.local())) {
            throw invalid(
                    status, source, "The server does not have its module. \"slipway task create\" sends that along.");
        }
        return new Task(
                new TaskSource(TaskRules.complete(source.spec(), setup), source.listed(), placement),
                setup,
                limits.ofRuns());
    }

    /** A task from the API takes the latest configuration's Consul, driver and providers. */
    Task task(TaskRequest request, int status) {
        TaskSetup setup;
        try {
            setup = state.tasks().setup();
        } catch (RefusedException e) {
            throw e.status() == 404 ? new RefusedException(409, e.error()) : e;
        }
        Placement placement =
                request.placement() == null ? Placements.of(request.task(), setup, null) : request.placement();
        return task(new TaskSource(request.task(), List.of(), placement), setup, status);
    }

    /** A task that replaces another keeps its setup and directory, and the files that were sent for the same module. */
    Task task(TaskRequest request, Task before) {
        Placement old = before.source().placement();
        boolean sameModule = request.task().module().equals(before.spec().module());
        Placement placement = requireNonNullElseGet(
                request.placement(),
                () -> sameModule ? old : Placements.of(request.task(), before.setup(), old.directory()));
        return task(new TaskSource(request.task(), List.of(), placement), before.setup(), 400);
    }

    private void requireBundle(String id) {
        try {
            var unused = new Bundle(state.blobs(), Parameters.name("bundle", id)).entry("main.tf");
        } catch (RefusedException e) {
            throw e.passing() ? e : noBundle();
        } catch (UncheckedIOException e) {
            throw noBundle();
        }
    }

    private static RefusedException noBundle() {
        return Parameters.bad("\"placement.bundle\" is not an id that POST /v1/bundles gave out.");
    }

    private static RefusedException invalid(int status, TaskSource source, String cause) {
        return new RefusedException(
                status, "invalid_task", "The task \"" + source.spec().name() + "\" is not valid. " + cause);
    }
}
