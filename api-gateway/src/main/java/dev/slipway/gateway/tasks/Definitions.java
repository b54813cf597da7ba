package dev.slipway.gateway.tasks;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import dev.slipway.configuration.tasks.Placements;
import dev.slipway.configuration.tasks.TaskRules;
import dev.slipway.contracts.access.Identity;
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
import dev.slipway.gateway.http.Pass;
import dev.slipway.gateway.http.Requester;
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
    private final Requester requester;

    Definitions(StateAccess state, GatewaySettings settings, LimitSettings limits, Requester requester) {
        this.state = state;
        this.settings = settings;
        this.limits = limits;
        this.requester = requester;
    }

    <T extends Record> T read(@Nullable InputStream body, Class<T> type, String example) throws IOException {
        byte[] json = Bodies.read(requireNonNullElse(body, InputStream.nullInputStream()), SizeLimit.request(limits));
        return Completeness.check(Bodies.parse(json, type, example));
    }

    /** Only the local server keeps a caller's environment, and only its owner's. */
    TaskSetup setup(TaskSetup given) {
        TaskSetup sent = settings.local() && !requester.isOwner()
                ? given.withCaller(given.caller().asGuest())
                : given;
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
        return settings.local() ? sent : sent.withCaller(sent.caller().withEnvironment(Map.of()));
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
        } else if (setup.driver().terraform() == null
                || (placement.moduleDirectory() != null
                        && (!settings.local() || setup.caller().ofGuest()))) {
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
        refuseBorrowing(setup);
        Placement placement =
                request.placement() == null ? Placements.of(request.task(), setup, null) : request.placement();
        return task(new TaskSource(request.task(), List.of(), placement), setup, status);
    }

    /** A task that replaces another keeps its setup and directory, and the files that were sent for the same module. */
    Task task(TaskRequest request, Task before) {
        refuseBorrowing(before.setup());
        Placement old = before.source().placement();
        boolean sameModule = request.task().module().equals(before.spec().module());
        Placement placement = requireNonNullElseGet(
                request.placement(),
                () -> sameModule ? old : Placements.of(request.task(), before.setup(), old.directory()));
        return task(new TaskSource(request.task(), List.of(), placement), before.setup(), 400);
    }

    /** A module of the caller's choice would run in the owner's directory. An anonymous role is the owner's own consent to that. */
    private void refuseBorrowing(TaskSetup setup) {
        if (LocalWork.inCallersDirectory(settings.local(), setup.caller())
                && !requester.isOwner()
                && requester.pass().identity().kind() != Identity.Kind.ANONYMOUS) {
            throw Pass.forbidden(
                    "This task would run with the directory and the environment of the local server's owner, so only the admin token may define it.");
        }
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
