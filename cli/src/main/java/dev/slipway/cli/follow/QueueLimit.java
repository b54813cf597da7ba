package dev.slipway.cli.follow;

import dev.slipway.cli.client.Api;
import dev.slipway.cli.shell.Words;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.RunView;
import dev.slipway.contracts.api.StackView;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Gives a run up when another has kept its stack for too long, as {@code -lock-timeout} asks. */
final class QueueLimit {
    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(1);

    private final Api api;
    private final PrintWriter err;
    private final Duration patience;
    private @Nullable RunView queued;
    private Instant nextLook = Instant.MAX;

    QueueLimit(Api api, PrintWriter err, Duration patience) {
        this.err = err;
        this.api = api;
        this.patience = patience;
    }

    void changed(RunView run) {
        queued = run.status() == RunStatus.QUEUED ? run : null;
        nextLook = Instant.now().plus(patience);
    }

    /** Every run is queued for a moment, so only one that waits for another is given up. */
    void enforce() {
        RunView run = queued;
        if (run == null || Instant.now().isBefore(nextLook)) {
            return;
        }
        nextLook = Instant.now().plus(BETWEEN_LOOKS);
        String holder = api.stack(run.stack()).map(StackView::activeRun).orElse(run.id());
        if (!holder.equals(run.id()) && api.run(run.id()).status() == RunStatus.QUEUED) {
            api.cancelUnlessEnded(run.id());
            queued = null;
            err.println("Giving up: " + holder + " still has the stack after " + Words.duration(patience)
                    + " (-lock-timeout).");
        }
    }
}
