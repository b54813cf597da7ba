package dev.slipway.gateway.submission;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.contracts.api.Action;
import dev.slipway.contracts.api.RunRequest;
import dev.slipway.contracts.planning.Rollout;
import dev.slipway.contracts.planning.RunOptions;
import dev.slipway.contracts.planning.RunOptions.Goal;
import dev.slipway.contracts.state.FailedRun;
import dev.slipway.gateway.http.Parameters;
import java.util.List;
import java.util.stream.Stream;

/** Turns a request's fields into a run's options, and refuses those that make no sense together. */
final class Options {
    private static final String TARGETS = "-target (\"targets\")";
    private static final String REPLACE = "-replace (\"replace\")";
    private static final String REFRESH_ONLY = "-refresh-only (\"refresh_only\")";
    private static final String DESTROY = "-destroy (\"destroy\")";

    private Options() {}

    static RunOptions ofNewRun(Action action, RunRequest request) {
        boolean destroy = request.destroy() || action == Action.DESTROY;
        refuseIf(request.rerunInterrupted(), "-rerun-interrupted (\"rerun_interrupted\") is only for a resume.");
        refuseIf(
                request.destroy() && action == Action.APPLY,
                DESTROY + " is only for a plan. To destroy, use the action \"destroy\".");
        refuseIf(
                request.refreshOnly() && destroy,
                REFRESH_ONLY + " changes nothing but the state, so it cannot go with a destroy.");
        Goal goal = destroy ? Goal.DESTROY : request.refreshOnly() ? Goal.REFRESH : Goal.CONVERGE;
        return complete(request, new RunOptions(goal, List.of(), List.of(), true, null));
    }

    /** What the failed run has replaced already is not replaced again, unless this request says so. */
    static RunOptions ofResume(String run, FailedRun failed, RunRequest request) {
        RunOptions earlier = failed.settings().options();
        refuseIf(
                request.action() != null && request.action() != failed.action(),
                "A resume has the action of the run that it carries on from, which is \""
                        + failed.action().wireName() + "\".");
        refuseIf(
                request.destroy() && earlier.goal() != Goal.DESTROY,
                DESTROY + " cannot go with the resume of an apply.");
        refuseIf(
                request.refreshOnly() && earlier.goal() != Goal.REFRESH,
                REFRESH_ONLY + " cannot go with the resume of a run that makes changes.");
        return complete(
                request,
                new RunOptions(
                                earlier.goal(),
                                earlier.targets(),
                                Stream.concat(earlier.replace().stream(), failed.owed().stream())
                                        .filter(address -> !failed.replaced().contains(address))
                                        .toList(),
                                earlier.refresh(),
                                new RunOptions.Resume(run, request.rerunInterrupted()))
                        .with(earlier.rollout()));
    }

    private static RunOptions complete(RunRequest request, RunOptions base) {
        List<String> targets = requireNonNullElse(request.targets(), base.targets()).stream()
                .map(text -> Parameters.address(TARGETS, text).toString())
                .distinct()
                .toList();
        List<String> replace = requireNonNullElse(request.replace(), base.replace()).stream()
                .map(text -> Parameters.instance(REPLACE, text).toString())
                .distinct()
                .toList();
        boolean refresh = requireNonNullElse(request.refresh(), base.refresh());
        refuseIf(
                !replace.isEmpty() && base.goal() == Goal.DESTROY,
                REPLACE + " cannot go with a destroy, which makes nothing anew.");
        refuseIf(
                !replace.isEmpty() && base.goal() == Goal.REFRESH,
                REPLACE + " cannot go with " + REFRESH_ONLY + ", which makes nothing anew.");
        refuseIf(
                !refresh && base.goal() == Goal.REFRESH,
                "-refresh=false (\"refresh\") leaves " + REFRESH_ONLY + " nothing to do.");
        Rollout earlier = requireNonNullElse(base.rollout(), new Rollout(null, null));
        return new RunOptions(base.goal(), targets, replace, refresh, base.resume())
                .with(Parameters.rollout(
                        request.batchSize() == null ? earlier.batchSize() : request.batchSize(),
                        request.maxFailures() == null ? earlier.maxFailures() : request.maxFailures()));
    }

    private static void refuseIf(boolean senseless, String message) {
        if (senseless) {
            throw Parameters.bad(message);
        }
    }
}
