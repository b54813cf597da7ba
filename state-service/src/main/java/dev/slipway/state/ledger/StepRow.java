package dev.slipway.state.ledger;

import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.api.StepView;
import dev.slipway.contracts.planning.NewStep;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.state.database.Vault;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A step. */
@Entity
@Table(name = "steps")
public class StepRow {
    private static final int LAST_OUTPUT_CHARACTERS = 4096;

    @Id
    String id;

    String run;
    String batch;
    int position;
    boolean readOnly;
    String address;
    String kind;

    @Nullable
    String host;

    @Nullable
    String file;

    int line;

    @Enumerated(EnumType.STRING)
    StepStatus status;

    @Nullable
    Integer exitStatus;

    long outputOffset;

    @Nullable
    Instant startedAt;

    @Nullable
    Instant endedAt;

    byte @Nullable [] lastOutput;
    byte @Nullable [] error;

    protected StepRow() {}

    StepRow(String run, int position, NewStep step) {
        this.id = step.id();
        this.run = run;
        this.batch = step.batch();
        this.position = position;
        this.readOnly = step.readOnly();
        this.address = step.address();
        this.kind = step.kind();
        this.host = step.host();
        this.file = step.file();
        this.line = step.line();
        this.status = StepStatus.PENDING;
    }

    public int position() {
        return position;
    }

    public StepView view(Vault vault) {
        String shown = status.ended() && lastOutput != null ? lastOutput(vault) : null;
        return new StepView(
                id, address, kind, host, file, line, status, exitStatus, error(vault), shown, startedAt, endedAt);
    }

    @Nullable
    ApiError error(Vault vault) {
        return error == null ? null : vault.open(error, "step-error/" + id, ApiError.class);
    }

    void print(String text, long nextOffset, Vault vault) {
        String all = lastOutput(vault) + text;
        int from = Math.max(0, all.length() - LAST_OUTPUT_CHARACTERS);
        if (from > 0 && Character.isLowSurrogate(all.charAt(from))) {
            from++;
        }
        lastOutput = vault.seal(all.substring(from), "step-output/" + id);
        outputOffset = nextOffset;
    }

    void setResult(StepResult result, Instant time, Vault vault) {
        ApiError cause = result.error();
        exitStatus = result.exitStatus();
        error = cause == null ? null : vault.seal(cause, "step-error/" + id);
        endedAt = time;
        if (result.succeeded()) {
            lastOutput = null;
        }
    }

    private String lastOutput(Vault vault) {
        return lastOutput == null ? "" : vault.open(lastOutput, "step-output/" + id, String.class);
    }
}
