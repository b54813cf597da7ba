package dev.slipway.state.executors;

import dev.slipway.contracts.api.ExecutorView;
import dev.slipway.contracts.api.ExecutorView.ExecutorStatus;
import dev.slipway.contracts.work.Presence;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Duration;
import java.time.Instant;

/** An executor, as it last described itself. */
@Entity
@Table(name = "executors")
public class ExecutorRow {
    private static final Duration LOST_AFTER = Presence.INTERVAL.multipliedBy(4);

    @Id
    String name;

    String pool;
    String host;
    String version;
    int capacity;
    int busy;
    boolean stopped;
    Instant startedAt;
    Instant seenAt;

    protected ExecutorRow() {}

    ExecutorRow(Presence first, Instant now) {
        this.name = first.executor();
        this.pool = first.pool();
        this.host = first.host();
        this.version = first.version();
        this.capacity = first.capacity();
        this.busy = first.busy();
        this.stopped = first.leaving();
        this.startedAt = now;
        this.seenAt = now;
    }

    String name() {
        return name;
    }

    /** A word that was overtaken by the last one does not bring it back, and one pool does not speak for another. */
    void hear(Presence word, Instant now) {
        if (!stopped && pool.equals(word.pool())) {
            busy = word.busy();
            stopped = word.leaving();
            seenAt = now;
        }
    }

    ExecutorView view(Instant now) {
        ExecutorStatus status = status(now);
        return new ExecutorView(
                name,
                pool,
                host,
                version,
                status,
                capacity,
                status == ExecutorStatus.BUSY ? busy : 0,
                startedAt,
                seenAt);
    }

    private ExecutorStatus status(Instant now) {
        if (stopped) {
            return ExecutorStatus.STOPPED;
        }
        if (seenAt.plus(LOST_AFTER).isBefore(now)) {
            return ExecutorStatus.LOST;
        }
        return busy > 0 ? ExecutorStatus.BUSY : ExecutorStatus.IDLE;
    }
}
