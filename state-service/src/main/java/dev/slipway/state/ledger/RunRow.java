package dev.slipway.state.ledger;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.Action;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.ChangeCounts;
import dev.slipway.contracts.api.OutputView;
import dev.slipway.contracts.api.Problem;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.RunView;
import dev.slipway.contracts.api.StepCounts;
import dev.slipway.contracts.planning.NewRun;
import dev.slipway.contracts.planning.RunOptions;
import dev.slipway.state.database.Vault;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A run. */
@Entity
@Table(name = "runs")
public class RunRow {
    record Warnings(List<Problem> found) {}

    @Id
    String id;

    @Column(insertable = false, updatable = false)
    long number;

    String stack;

    @Enumerated(EnumType.STRING)
    Action action;

    @Enumerated(EnumType.STRING)
    RunOptions.Goal goal;

    @Enumerated(EnumType.STRING)
    RunStatus status;

    boolean autoApprove;

    @Nullable
    String idempotencyKey;

    String requestDigest;

    @Nullable
    String resumes;

    /** The stack's serial that the plan was made against, or that a queued resume must find. */
    long baseSerial;

    /** The stack's serial when the run ended. */
    long endSerial;

    String stepCounts;

    @Nullable
    String changeCounts;

    int openBatches;
    long lastEvent;
    long lastOutcome;

    /** How often a planner has loaded the run since one last recorded decisions. */
    int loads;

    /** Whether the plan's edits to the state have been made. */
    boolean edited;

    Instant createdAt;

    @Nullable
    Instant startedAt;

    @Nullable
    Instant applyingSince;

    /** Set once no new work may start. The run ends with its last open batch. */
    @Nullable
    Instant stoppingSince;

    @Nullable
    Instant endedAt;

    /** The one executor that has the files of the run's local work, and when it last said so. */
    @Nullable
    String workspaceExecutor;

    @Nullable
    Instant workspaceSeenAt;

    /** The {@code traceparent} of the request that started it. */
    @Nullable
    String trace;

    byte @Nullable [] outputs;
    byte @Nullable [] error;
    byte @Nullable [] warnings;

    protected RunRow() {}

    public RunRow(String id, String stack, NewRun request, String requestDigest, Instant now) {
        this.id = id;
        this.stack = stack;
        this.action = request.action();
        this.goal = request.settings().options().goal();
        this.status = RunStatus.QUEUED;
        this.autoApprove = request.autoApprove();
        this.idempotencyKey = request.idempotencyKey();
        this.requestDigest = requestDigest;
        this.stepCounts = Json.text(StepCounts.NONE);
        this.createdAt = now;
    }

    public String id() {
        return id;
    }

    public long number() {
        return number;
    }

    public String stack() {
        return stack;
    }

    public boolean autoApprove() {
        return autoApprove;
    }

    public Action action() {
        return action;
    }

    public RunStatus status() {
        return status;
    }

    public String requestDigest() {
        return requestDigest;
    }

    public long lastEvent() {
        return lastEvent;
    }

    public long lastOutcome() {
        return lastOutcome;
    }

    public @Nullable Instant startedAt() {
        return startedAt;
    }

    public @Nullable Instant applyingSince() {
        return applyingSince;
    }

    /** Whether a planner has anything to decide. */
    public boolean deciding() {
        return status.active() && stoppingSince == null;
    }

    public @Nullable String trace() {
        return trace;
    }

    public void setTrace(@Nullable String traceparent) {
        trace = traceparent;
    }

    public boolean suspect() {
        return loads > 0;
    }

    public boolean planned() {
        return changeCounts != null;
    }

    /** Why no run can carry on from this one, whatever has happened since. */
    public Optional<ApiError> whyNotResumable() {
        String reason = switch (status) {
            case QUEUED, PLANNING, AWAITING_APPROVAL, APPLYING ->
                "it has not ended: its status is " + status.wireName() + ".";
            case SUCCEEDED -> "it succeeded.";
            case FAILED, CANCELLED ->
                action == Action.SERVICES
                        ? "it only concerned services. Ask again."
                        : applyingSince == null ? "it ended before it applied anything. Start a new run." : null;
        };
        return Optional.ofNullable(reason)
                .map(text -> ApiError.of("not_resumable", "Run " + id + " cannot be resumed, since " + text));
    }

    public RunView view(Vault vault) {
        return new RunView(
                id,
                stack,
                action,
                goal,
                resumes,
                status,
                Json.read(stepCounts, StepCounts.class),
                changeCounts == null ? null : Json.read(changeCounts, ChangeCounts.class),
                outputs == null
                        ? Map.of()
                        : vault.open(outputs, "run-outputs/" + id, Outputs.class)
                                .byName(),
                error == null ? null : vault.open(error, "run-error/" + id, ApiError.class),
                createdAt,
                startedAt,
                applyingSince,
                endedAt,
                warnings == null
                        ? List.of()
                        : vault.open(warnings, "run-warnings/" + id, Warnings.class)
                                .found());
    }

    void setOutputs(Map<String, OutputView> values, Vault vault) {
        Map<String, OutputView> masked = new TreeMap<>(values);
        masked.replaceAll((name, output) -> output.masked());
        outputs = vault.seal(new Outputs(masked), "run-outputs/" + id);
    }

    void setError(ApiError cause, Vault vault) {
        error = vault.seal(cause, "run-error/" + id);
    }

    void setWarnings(List<Problem> found, Vault vault) {
        warnings = found.isEmpty() ? null : vault.seal(new Warnings(found), "run-warnings/" + id);
    }
}
