package dev.slipway.systemtests.simulation;

import dev.slipway.contracts.messages.SealedReports;
import dev.slipway.contracts.work.Claim;
import dev.slipway.contracts.work.Lease;
import dev.slipway.contracts.work.Renewal;
import dev.slipway.state.ledger.MemoryStore;
import java.util.Optional;

/** The executors' way to the store. Without fencing, it passes every claim of a batch off as the newest. */
record StateService(MemoryStore store, Network network, boolean fencing) {
    Optional<Claim> claim(String executor, String batch) {
        return store.claim(executor, batch);
    }

    Lease renew(Renewal renewal) {
        return store.renew(
                fencing ? renewal : new Renewal(renewal.batch(), store.fence(renewal.batch()), renewal.hosts()));
    }

    void store(SealedReports reports) {
        if (network.stateIsUp(0)) {
            store.store(fencing ? reports : store.asNewestClaim(reports));
        }
    }
}
