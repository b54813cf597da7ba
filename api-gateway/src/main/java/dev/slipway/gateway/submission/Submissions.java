package dev.slipway.gateway.submission;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.contracts.Json;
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
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.gateway.GatewaySettings;
import dev.slipway.gateway.LimitSettings;
import dev.slipway.gateway.StateAccess;
import dev.slipway.gateway.http.Parameters;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Completes a request from the defaults and the stack's last apply, has it checked, and stores the run. */
@Singleton
public final class Submissions {
    private static final int DEFAULT_PARALLELISM = 100;
    private static final Pattern KEY = Pattern.compile("[ -~]{1,255}");

    private final StateAccess state;
    private final boolean local;
    private final RunSettings.Limits limits;

    Submissions(StateAccess state, GatewaySettings settings, LimitSettings limits) {
        this.state = state;
        this.local = settings.local();
        this.limits = new RunSettings.Limits(
                limits.fileSize().asLongValue(), limits.nestingDepth(), limits.instances(), limits.elements());
    }

    /** Without a {@code bundle}, the run takes the files and variables that the stack last applied. */
    RunView submit(String stack, @Nullable String key, RunRequest request, @Nullable String bundle) {
        if (key != null && !KEY.matcher(key).matches()) {
            throw Parameters.bad("An Idempotency-Key has 1 to 255 printable ASCII characters.");
        }
        Action action = requireNonNull(request.action());
        Optional<RunSettings> last = state.calls().lastApplied(stack);
        RunSettings base = bundle == null
                ? last.orElseThrow(() -> new RefusedException(
                        422,
                        "no_files",
                        "The stack \"" + stack
                                + "\" has never been applied, so the request needs \"files\" or a bundle."))
                : new RunSettings(
                        bundle,
                        Map.of(),
                        DEFAULT_PARALLELISM,
                        Topics.DEFAULT_POOL,
                        Objects.requireNonNullElse(request.caller(), Caller.ANONYMOUS),
                        limits,
                        RunOptions.NONE);
        RunSettings settings = complete(request, base);
        if (local && !settings.pool().equals(Topics.DEFAULT_POOL)) {
            throw Parameters.bad("The local server has only the pool \"" + Topics.DEFAULT_POOL + "\".");
        }
        Preflight preflight = new Preflight(new Bundle(state.blobs(), settings.bundle()), settings);
        preflight.check(action, last.isEmpty() && !request.freshState());
        return state.calls()
                .create(stack, new NewRun(action, request.autoApprove(), settings, key, digest(request, bundle)));
    }

    private RunSettings complete(RunRequest request, RunSettings base) {
        Map<String, JsonNode> variables = new TreeMap<>(base.variables());
        variables.putAll(Objects.requireNonNullElse(request.variables(), Map.of()));
        Caller caller = request.caller();
        return new RunSettings(
                base.bundle(),
                variables,
                Objects.requireNonNullElse(request.parallelism(), base.parallelism()),
                Objects.requireNonNullElse(request.pool(), base.pool()),
                // The directory gives the bundle's paths their meaning, so it stays with the bundle.
                new Caller(
                        base.caller().directory(),
                        base.caller().home(),
                        local && caller != null ? caller.environment() : Map.of()),
                limits,
                RunOptions.NONE);
    }

    /** Leaves out the caller, since a CI job that is retried may run in another place. */
    private static String digest(RunRequest request, @Nullable String bundle) {
        Map<String, JsonNode> variables = new TreeMap<>(Objects.requireNonNullElse(request.variables(), Map.of()));
        RunRequest essence = new RunRequest(
                request.action(),
                null,
                variables,
                request.autoApprove(),
                request.parallelism(),
                request.pool(),
                request.freshState(),
                null,
                request.targets(),
                request.replace(),
                request.refresh(),
                request.refreshOnly(),
                request.destroy(),
                request.rerunInterrupted());
        return Digests.id(Json.text(essence), String.valueOf(bundle));
    }
}
