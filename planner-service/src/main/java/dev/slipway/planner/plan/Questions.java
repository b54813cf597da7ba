package dev.slipway.planner.plan;

import static java.util.Objects.requireNonNull;

import dev.slipway.contracts.planning.NewBatch;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.contracts.planning.StateEffect;
import dev.slipway.contracts.work.ProviderWork;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.planner.engine.Agenda;
import dev.slipway.planner.engine.Failures;
import dev.slipway.planner.engine.Ids;
import dev.slipway.planner.engine.Lane;
import dev.slipway.planner.engine.Milestone;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Puts the read-only questions of a plan to the providers, many instances to a step. */
final class Questions {
    private static final int INSTANCES_PER_STEP = 500;
    private static final int STEPS_AT_ONCE = 20;

    /**
     * One kind of question about subjects of type {@code S}, each of which gets an answer of type {@code A}.
     *
     * @param address names a step after its first subject
     */
    record Form<S, A>(
            Ids.Purpose purpose,
            String pool,
            Function<S, String> address,
            Function<List<S>, ProviderWork> question,
            Function<S, List<String>> secrets,
            Function<StepResult, @Nullable List<A>> answers) {}

    private final Agenda agenda;
    private final Failures failures;
    private final Ids ids;
    private final Lane lane;

    Questions(RunSnapshot run, Agenda agenda, Failures failures) {
        this.agenda = agenda;
        this.failures = failures;
        this.ids = new Ids(run);
        this.lane = agenda.lane(STEPS_AT_ONCE);
    }

    /** The milestone is reached once {@code take} has had every answer, and found no mistake. */
    <S, A> Milestone ask(Form<S, A> form, List<S> subjects, BiConsumer<S, A> take) {
        return ask(form, subjects, take, failures::check);
    }

    /** {@code goOn} sees each step's outcome. The subjects of a failed step that it lets pass get no answer. */
    <S, A> Milestone ask(
            Form<S, A> form, List<S> subjects, BiConsumer<S, A> take, BiPredicate<NewBatch, StepResult> goOn) {
        SortedMap<Integer, List<A>> answers = new TreeMap<>();
        List<Milestone> answered = new ArrayList<>();
        for (int from = 0; from < subjects.size(); from += INSTANCES_PER_STEP) {
            int first = from;
            NewBatch batch = batch(form, subjects.subList(from, Math.min(subjects.size(), from + INSTANCES_PER_STEP)));
            Milestone ended = agenda.milestone();
            answered.add(ended);
            lane.enter(
                    batch.id(),
                    () -> agenda.send(batch, outcome -> {
                        lane.leave();
                        if (goOn.test(batch, outcome)) {
                            answers.put(
                                    first,
                                    outcome.succeeded()
                                            ? requireNonNull(form.answers().apply(outcome))
                                            : List.of());
                            ended.reach();
                        }
                    }));
        }
        Milestone taken = agenda.milestone();
        // In the subjects' order, whichever step ended first, so that every planner reports the same mistakes.
        agenda.after(answered, () -> {
            boolean sound = true;
            for (Map.Entry<Integer, List<A>> step : answers.entrySet()) {
                Iterator<S> next = subjects.listIterator(step.getKey());
                for (A answer : step.getValue()) {
                    S subject = next.next();
                    sound &= failures.attempt(() -> take.accept(subject, answer));
                }
            }
            if (sound) {
                taken.reach();
            }
        });
        return taken;
    }

    private <S, A> NewBatch batch(Form<S, A> form, List<S> subjects) {
        return ids.providerCall(
                form.address().apply(subjects.getFirst()),
                form.purpose(),
                form.pool(),
                form.question().apply(subjects),
                subjects.stream()
                        .flatMap(subject -> form.secrets().apply(subject).stream())
                        .distinct()
                        .toList(),
                new StateEffect.None());
    }
}
