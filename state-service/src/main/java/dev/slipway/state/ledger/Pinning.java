package dev.slipway.state.ledger;

import dev.slipway.contracts.api.Caller;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.work.ClaimRequest;
import dev.slipway.contracts.work.LocalWork;
import java.time.Duration;
import java.time.Instant;

/** The rules that keep a run's local work on the one executor that has its workspace. */
public final class Pinning {
    /** An executor reports more often than this, and most reports so need no write. */
    private static final Duration FRESH = Duration.ofSeconds(1);

    private Pinning() {}

    /** Notes that an executor has a workspace of the run. Returns whether the run's local work is pinned to it. */
    public static boolean seen(RunLedger ledger, String executor) {
        if (!executor.equals(ledger.run.workspaceExecutor)) {
            return false;
        }
        if (lost(ledger, FRESH)) {
            ledger.run.workspaceSeenAt = ledger.now;
        }
        return true;
    }

    static boolean allows(RunLedger ledger, BatchRow batch, String executor) {
        String holder = ledger.run.workspaceExecutor;
        return !batch.localWork || holder == null || holder.equals(executor);
    }

    /** Planning only reads, so any fresh copy of the bundle serves it, and a plan that awaits approval holds none. */
    static void claimed(RunLedger ledger, BatchRow batch, ClaimRequest request, Caller caller) {
        if (batch.localWork
                && ledger.run.status == RunStatus.APPLYING
                && !LocalWork.inCallersDirectory(request.localServer(), caller)) {
            ledger.run.workspaceExecutor = request.executor();
            ledger.run.workspaceSeenAt = ledger.now;
        }
    }

    static boolean lost(RunLedger ledger, Duration patience) {
        Instant seen = ledger.run.workspaceSeenAt;
        return seen != null && !seen.plus(patience).isAfter(ledger.now);
    }
}
