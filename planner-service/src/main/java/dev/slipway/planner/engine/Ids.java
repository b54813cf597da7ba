package dev.slipway.planner.engine;

import dev.slipway.contracts.crypto.Digests;
import dev.slipway.contracts.planning.NewBatch;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.contracts.planning.StateEffect;
import dev.slipway.contracts.work.BatchInput;
import dev.slipway.contracts.work.Work;
import java.time.Duration;
import java.util.List;

/** Names the batches and steps of a run, so that a repeated decision names the same ones. */
public final class Ids {
    /** What a batch does for its address. */
    public enum Purpose {
        PLAN,
        DELETE,
        CHANGE,
        PROVISION
    }

    private final RunSnapshot run;

    public Ids(RunSnapshot run) {
        this.run = run;
    }

    public String batch(String address, Purpose purpose) {
        return Digests.id(run.id(), address, purpose.name());
    }

    public static String step(String batch, int position) {
        return Digests.id(batch, Integer.toString(position));
    }

    /** The key under which a host's batches travel. It is salted, because a host's name may be sensitive. */
    public String route(String host) {
        return Digests.id(run.seed(), host);
    }

    /** A batch of one call to a provider. */
    public NewBatch providerCall(
            String address, Purpose purpose, String pool, Work call, List<String> secrets, StateEffect effect) {
        String id = batch(address, purpose);
        BatchInput.Step step = new BatchInput.Step(step(id, 0), Duration.ofHours(1), false, call);
        return new NewBatch(id, pool, id, address, new BatchInput(List.of(step), secrets, null), effect);
    }
}
