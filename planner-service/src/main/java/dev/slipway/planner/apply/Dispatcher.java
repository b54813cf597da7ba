package dev.slipway.planner.apply;

import dev.slipway.configuration.blocks.Resource;
import dev.slipway.contracts.planning.NewBatch;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.planner.engine.Agenda;
import dev.slipway.planner.engine.Failures;
import dev.slipway.planner.engine.Lane;
import java.util.function.Consumer;

/** Sends the batches of an apply, each object's within one place in a lane. */
final class Dispatcher {
    /** Bounds one round of decisions, for instances that have no host to wait for. */
    private static final int CALLS_AT_ONCE = 500;

    private final Agenda agenda;
    private final Failures failures;
    private final Lane providerCalls;
    private final Lane hosts;

    Dispatcher(RunSnapshot run, Agenda agenda, Failures failures) {
        this.agenda = agenda;
        this.failures = failures;
        this.providerCalls = agenda.lane(CALLS_AT_ONCE);
        this.hosts = agenda.lane(run.settings().parallelism());
    }

    /** Does the work when its lane has room. It must end by {@link Place#finish}, unless something fails. */
    void queue(String firstBatch, boolean provisioned, Consumer<Place> work) {
        Place place = new Place(provisioned ? hosts : providerCalls);
        place.lane.enter(firstBatch, () -> place.attempt(() -> work.accept(place)));
    }

    /** One object's place in a lane, which any failure gives up. */
    final class Place {
        private final Lane lane;

        private Place(Lane lane) {
            this.lane = lane;
        }

        void send(NewBatch batch, Consumer<StepResult> onSuccess) {
            agenda.send(batch, outcome -> {
                if (failures.check(batch, outcome)) {
                    attempt(() -> onSuccess.accept(outcome));
                } else {
                    lane.leave();
                }
            });
        }

        /** For the data source of a {@code check} block, whose failure stops nothing. */
        void sendExcused(Resource inCheck, NewBatch batch, Consumer<StepResult> then) {
            agenda.send(batch, outcome -> {
                failures.excuse(inCheck, outcome);
                attempt(() -> then.accept(outcome));
            });
        }

        /** Runs the last piece of work, and gives the place up. */
        void finish(Runnable last) {
            failures.attempt(last);
            lane.leave();
        }

        private void attempt(Runnable work) {
            if (!failures.attempt(work)) {
                lane.leave();
            }
        }
    }
}
