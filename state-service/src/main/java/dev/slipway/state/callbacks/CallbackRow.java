package dev.slipway.state.callbacks;

import static java.util.Objects.requireNonNull;

import dev.slipway.contracts.api.Callback;
import dev.slipway.contracts.api.CallbackView;
import dev.slipway.contracts.api.CallbackView.Status;
import dev.slipway.state.database.Vault;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A run's callback, and the rules by which it is tried. */
@Entity
@Table(name = "callbacks")
public class CallbackRow {
    private static final long LONGEST_PAUSE_SECONDS = 3600;

    @Id
    String run;

    String host;

    @Enumerated(EnumType.STRING)
    Status status;

    int attempts;

    @Nullable
    String error;

    @Nullable
    Instant dueAt;

    byte @Nullable [] target;

    protected CallbackRow() {}

    CallbackRow(String run, String host, Callback callback, Instant now, Vault vault) {
        this.run = run;
        this.host = host;
        this.status = Status.PENDING;
        this.dueAt = now;
        this.target = vault.seal(callback, "callback/" + run);
    }

    /** Begins an attempt. If its sender dies, the next is due when the lease is over. */
    Callback claim(Instant leaseUntil, Vault vault) {
        attempts++;
        dueAt = leaseUntil;
        return vault.open(requireNonNull(target), "callback/" + run, Callback.class);
    }

    /** Ends an attempt. A success counts however late it is, and a failure only if no other attempt has begun. */
    void settle(int attempt, Courier.Outcome outcome, int mostAttempts, Instant now) {
        if (outcome.error() == null) {
            error = null;
            end(Status.DELIVERED);
        } else if (status == Status.PENDING && attempt == attempts) {
            error = outcome.error();
            if (outcome.last() || attempts >= mostAttempts) {
                end(Status.FAILED);
            } else {
                dueAt = now.plus(Duration.ofSeconds((long) Math.min(LONGEST_PAUSE_SECONDS, Math.pow(3, attempts - 1))));
            }
        }
    }

    CallbackView view() {
        return new CallbackView(host, status, attempts, error, attempts == 0 ? null : dueAt);
    }

    private void end(Status last) {
        status = last;
        dueAt = null;
        target = null;
    }
}
