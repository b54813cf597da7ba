package dev.slipway.gateway.submission;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.access.Identity;
import dev.slipway.contracts.api.Action;
import dev.slipway.contracts.api.Caller;
import dev.slipway.contracts.api.RunRequest;
import dev.slipway.contracts.api.RunView;
import dev.slipway.contracts.bundle.Bundle;
import dev.slipway.contracts.crypto.Digests;
import dev.slipway.contracts.messages.Topics;
import dev.slipway.contracts.planning.NewRun;
import dev.slipway.contracts.planning.RunOptions;
import dev.slipway.contracts.planning.RunSettings;
import dev.slipway.contracts.state.FailedRun;
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.contracts.state.StackHistory;
import dev.slipway.gateway.GatewaySettings;
import dev.slipway.gateway.LimitSettings;
import dev.slipway.gateway.StateAccess;
import dev.slipway.gateway.http.Parameters;
import dev.slipway.gateway.http.Requester;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Completes a request from the defaults or from an earlier run, has it checked, and stores the run. */
@Singleton
public final class Submissions {
    private static final int DEFAULT_PARALLELISM = 100;

    /** Stores a request's files, if it has any. It is called only once the request's fields have passed. */
    interface Upload {
        Optional<String> store() throws IOException;
    }

    private final StateAccess state;
    private final boolean local;
    private final LocalWorkGate gate;
    private final RunSettings.Limits limits;
    private final Requester requester;

    Submissions(StateAccess state, GatewaySettings settings, LimitSettings limits, Requester requester) {
        this.state = state;
        this.local = settings.local();
        this.gate = new LocalWorkGate(local, settings.localWork());
        this.limits = limits.ofRuns();
        this.requester = requester;
    }

    /** Without files, the run takes the files and variables that the stack last applied. */
    RunView submit(String stack, @Nullable String key, RunRequest request, Upload upload) throws IOException {
        Action action = requireNonNull(request.action());
        RunOptions options = Options.ofNewRun(action, request);
        Optional<String> bundle = upload.store();
        StackHistory history = state.calls().history(stack);
        RunSettings base = bundle.map(id -> defaults(id, request))
                .or(() -> Optional.ofNullable(history.lastApplied()).map(Submissions::repeatable))
                .orElseThrow(() -> new RefusedException(
                        422,
                        "no_files",
                        "The stack \"" + stack
                                + "\" has never been applied, so the request needs \"files\" or a bundle."));
        RunSettings settings = complete(request, base, base.variables(), Map.of(), options, requester.isOwner());
        Bundle files = new Bundle(state.blobs(), base.bundle());
        Preflight preflight = new Preflight(new StoredFiles(files), base.caller(), limits);
        preflight.check(settings, gate);
        if (history.untouched() && !request.freshState()) {
            preflight.refuseOtherState(files, options.goal());
        }
        boolean autoApprove = requireNonNullElse(request.autoApprove(), false);
        return state.calls()
                .create(
                        stack,
                        new NewRun(
                                action, autoApprove, settings, key, digest(request, bundle, ""), request.callback()));
    }

    /** What the request leaves out comes from the failed run. */
    RunView resume(String run, @Nullable String key, RunRequest request, Upload upload) throws IOException {
        FailedRun failed = state.calls().failedRun(run);
        repeatable(failed.settings());
        RunOptions options = Options.ofResume(run, failed, request);
        Optional<String> bundle = upload.store();
        RunSettings base = bundle.map(id -> withFiles(failed.settings(), id, request.caller()))
                .orElse(failed.settings());
        InheritedFiles files = new InheritedFiles(
                new Bundle(state.blobs(), base.bundle()),
                new Bundle(state.blobs(), failed.settings().bundle()));
        Preflight preflight = new Preflight(files, base.caller(), limits);
        // New files may no longer have a variable that the failed run was given.
        Map<String, JsonNode> inherited = new HashMap<>(base.variables());
        inherited.keySet().retainAll(preflight.declaredVariables());
        // The owner's browser may carry the owner's run on, but bring nothing of its own to it.
        boolean asOwner = requester.isOwner()
                || (requester.pass().identity().kind() == Identity.Kind.ADMIN_TOKEN
                        && bundle.isEmpty()
                        && request.caller() == null
                        && requireNonNullElse(request.variables(), Map.of()).isEmpty());
        RunSettings settings = complete(request, base, inherited, base.caller().environment(), options, asOwner);
        preflight.check(settings, gate);
        RunSettings whole =
                files.store().map(id -> withFiles(settings, id, null)).orElse(settings);
        boolean autoApprove = requireNonNullElse(request.autoApprove(), failed.autoApprove());
        return state.calls()
                .create(
                        failed.stack(),
                        new NewRun(
                                failed.action(),
                                autoApprove,
                                whole,
                                key,
                                digest(request, bundle, run),
                                request.callback()));
    }

    private static RunSettings repeatable(RunSettings earlier) {
        if (earlier.options().terraform() != null) {
            throw new RefusedException(
                    409,
                    "task_stack",
                    "Terraform ran this for a task, and keeps its state. PATCH /v1/tasks/NAME?run=now runs the task again, and \"slipway task delete -destroy\" destroys it.");
        }
        return earlier;
    }

    private RunSettings defaults(String bundle, RunRequest request) {
        Caller caller = requireNonNullElse(request.caller(), Caller.ANONYMOUS);
        return new RunSettings(
                bundle, Map.of(), DEFAULT_PARALLELISM, Topics.DEFAULT_POOL, caller, limits, RunOptions.NONE);
    }

    private RunSettings withFiles(RunSettings base, String bundle, @Nullable Caller sender) {
        Caller caller = requireNonNullElse(sender, base.caller());
        return new RunSettings(
                bundle, base.variables(), base.parallelism(), base.pool(), caller, limits, base.options());
    }

    private RunSettings complete(
            RunRequest request,
            RunSettings base,
            Map<String, JsonNode> inherited,
            Map<String, String> environment,
            RunOptions options,
            boolean asOwner) {
        Map<String, JsonNode> variables = new TreeMap<>(inherited);
        variables.putAll(requireNonNullElse(request.variables(), Map.of()));
        String pool = Parameters.pool(requireNonNullElse(request.pool(), base.pool()), local);
        requester.pass().requirePool(pool);
        Caller sent = request.caller();
        // The directory gives the bundle's paths their meaning, so it stays with the bundle.
        Caller caller =
                base.caller().withEnvironment(!local ? Map.of() : sent == null ? environment : sent.environment());
        return new RunSettings(
                base.bundle(),
                variables,
                requireNonNullElse(request.parallelism(), base.parallelism()),
                pool,
                local && !asOwner ? caller.asGuest() : caller,
                limits,
                options);
    }

    /** Leaves out the caller, since a CI job that is retried may run in another place. */
    private static String digest(RunRequest request, Optional<String> bundle, String resumes) {
        RunRequest essence = new RunRequest(
                request.action(),
                null,
                new TreeMap<>(requireNonNullElse(request.variables(), Map.of())),
                request.autoApprove(),
                request.parallelism(),
                request.batchSize(),
                request.maxFailures(),
                request.pool(),
                request.freshState(),
                null,
                request.targets(),
                request.replace(),
                request.refresh(),
                request.refreshOnly(),
                request.destroy(),
                request.rerunInterrupted(),
                request.callback());
        return Digests.id(Json.text(essence), bundle.orElse(""), resumes);
    }
}
