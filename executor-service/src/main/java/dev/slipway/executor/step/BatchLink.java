package dev.slipway.executor.step;

import dev.slipway.contracts.work.Claim;
import dev.slipway.contracts.work.HostIdentity;
import dev.slipway.contracts.work.Report;
import java.util.concurrent.CompletableFuture;

/** A running batch's line to the state service. A lost lease interrupts the batch's thread. */
public interface BatchLink {
    Claim claim();

    CompletableFuture<Void> cancellation();

    void report(Report report);

    /** Blocks while too much output is waiting to be stored. */
    void print(Report.Printed output) throws InterruptedException;

    /** Returns when the identity is stored. */
    void remember(HostIdentity host) throws InterruptedException;

    /** Completes when every report so far is stored, under a lease that is still held. */
    CompletableFuture<Void> whenStored();

    /** Says that every step is reported, and returns when all of that is stored. */
    void finish() throws InterruptedException;
}
