package dev.slipway.systemtests.simulation;

import dev.slipway.contracts.messages.BatchReady;
import dev.slipway.contracts.work.Claim;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A model of an executor: it claims batches, and renews all their leases once a second. */
final class Executor extends Node {
    private final Network network;
    private final StateService state;
    private final Machines machines;
    private final Map<String, HeldBatch> held = new TreeMap<>();
    private boolean renewing;

    Executor(String name, Timeline time, Network network, StateService state, Machines machines) {
        super(name, time);
        this.network = network;
        this.state = state;
        this.machines = machines;
        every(1000, this::renew);
    }

    @Override
    void forget() {
        held.clear();
        renewing = false;
    }

    void hear(BatchReady ready) {
        network.call(this, () -> state.claim(name, ready.batch()), claim -> claim.ifPresent(this::start), () -> {});
    }

    private void start(Claim claim) {
        time.note(name + " has " + claim);
        HeldBatch batch =
                new HeldBatch(claim, this, machines, reports -> network.publish(reports, () -> state.store(reports)));
        Optional.ofNullable(held.put(claim.batch(), batch)).ifPresent(HeldBatch::letGo);
        batch.start();
    }

    private void renew() {
        held.values().removeIf(HeldBatch::isOver);
        if (renewing || held.isEmpty()) {
            return;
        }
        List<HeldBatch> batches = List.copyOf(held.values());
        renewing = true;
        network.call(
                this,
                () -> batches.stream()
                        .map(batch -> state.renew(batch.renewal()))
                        .toList(),
                leases -> {
                    renewing = false;
                    for (int i = 0; i < leases.size(); i++) {
                        batches.get(i).answered(leases.get(i));
                    }
                },
                () -> renewing = false);
    }
}
