package dev.slipway.planner.apply;

import dev.slipway.contracts.planning.Decisions;
import dev.slipway.contracts.planning.NewBatch;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.planner.engine.Agenda;
import dev.slipway.planner.engine.Failures;
import dev.slipway.planner.engine.Lane;
import dev.slipway.planner.rollout.Gate;
import dev.slipway.planner.rollout.Member;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Sends the batches of an apply, each object's within one place in a lane. */
final class Dispatcher {
    /** Bounds one round of decisions, for instances that have no host to wait for. */
    private static final int CALLS_AT_ONCE = 500;

    private final Agenda agenda;
    private final Failures failures;
    private final Gate gate;
    private final Lane providerCalls;
    private final Lane hosts;
    private final Map<String, Decisions.Amendment> amendments = new LinkedHashMap<>();

    Dispatcher(RunSnapshot run, Agenda agenda, Failures failures, Gate gate) {
        this.gate = gate;
        this.agenda = agenda;
        this.failures = failures;
        this.providerCalls = agenda.lane(CALLS_AT_ONCE);
        this.hosts = agenda.lane(run.settings().parallelism());
    }

    /** Does the work when its lane has room. It must end by {@link Place#finish}, unless something fails. */
    void queue(String firstBatch, boolean provisioned, Consumer<Place> work) {
        enter(new Place(provisioned ? hosts : providerCalls, succeeded -> {}), firstBatch, work);
    }

    /** The same, in a member's turn of the rollout. The turn ends with the {@code last} piece, or with a failure. */
    void queue(Member member, boolean last, String firstBatch, boolean provisioned, Consumer<Place> work) {
        Place place = new Place(provisioned ? hosts : providerCalls, succeeded -> {
            if (last || !succeeded) {
                gate.leave(member, succeeded);
            }
        });
        gate.enter(member, firstBatch, () -> enter(place, firstBatch, work));
    }

    private void enter(Place place, String firstBatch, Consumer<Place> work) {
        place.lane.enter(firstBatch, () -> place.attempt(() -> work.accept(place)));
    }

    /** Has the state remember this, in the transaction that records the batches which are sent next. */
    void amend(Decisions.Amendment amendment) {
        amendments.put(amendment.address(), amendment);
    }

    List<Decisions.Amendment> takeAmendments() {
        List<Decisions.Amendment> taken = List.copyOf(amendments.values());
        amendments.clear();
        return taken;
    }

    /** One object's place in a lane, which any failure gives up. */
    final class Place {
        private final Lane lane;
        private final Consumer<Boolean> ended;

        private Place(Lane lane, Consumer<Boolean> ended) {
            this.ended = ended;
            this.lane = lane;
        }

        void send(NewBatch batch, Consumer<StepResult> onSuccess) {
            send(batch, failure -> false, onSuccess);
        }

        /** Like {@link #send}, but it goes on after a failure that {@code excuse} accepts. */
        void send(NewBatch batch, Predicate<StepResult> excuse, Consumer<StepResult> then) {
            agenda.send(batch, outcome -> {
                if ((!outcome.succeeded() && excuse.test(outcome)) || failures.check(batch, outcome)) {
                    attempt(() -> then.accept(outcome));
                } else {
                    leave(false);
                }
            });
        }

        /** Runs the last piece of work, and gives the place up. */
        void finish(Runnable last) {
            leave(failures.attempt(last));
        }

        private void attempt(Runnable work) {
            if (!failures.attempt(work)) {
                leave(false);
            }
        }

        private void leave(boolean succeeded) {
            lane.leave();
            ended.accept(succeeded);
        }
    }
}
