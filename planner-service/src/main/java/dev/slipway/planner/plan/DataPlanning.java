package dev.slipway.planner.plan;

import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.ObjectAddress;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.evaluation.Evaluation;
import dev.slipway.configuration.evaluation.Instance;
import dev.slipway.contracts.api.Cause;
import dev.slipway.contracts.api.ChangeAction;
import dev.slipway.contracts.planning.RunOptions;
import dev.slipway.contracts.work.ReadData;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueCodec;
import dev.slipway.planner.engine.Failures;
import dev.slipway.planner.engine.Ids;
import dev.slipway.planner.engine.Milestone;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the data sources that can be read now, and leaves the others to the apply. */
final class DataPlanning {
    private record Subject(Instance instance, Value arguments) {}

    private static final Change.Notes UNKNOWN =
            Change.Notes.of(Cause.UNKNOWN_ARGUMENTS, "its arguments are not known yet");

    private final Context context;
    private final Evaluation evaluation;

    private final Failures failures;

    DataPlanning(Context context, Failures failures) {
        this.failures = failures;
        this.context = context;
        this.evaluation = context.evaluation();
    }

    void visit(Resource resource, Milestone done) {
        Map<InstanceAddress, Value> values = new HashMap<>();
        List<Subject> subjects = new ArrayList<>();
        for (Instance instance : evaluation.expand(resource)) {
            if (!context.targeting().includes(instance.address())) {
                context.draft().leaveIncomplete(resource.address());
                continue;
            }
            Subject subject = new Subject(instance, evaluation.arguments(instance));
            Optional<Change.Notes> obstacle = obstacle(subject);
            Optional<Value> local =
                    obstacle.isPresent() ? Optional.empty() : evaluation.readLocally(instance, subject.arguments());
            if (obstacle.isPresent()
                    || local.filter(value -> !value.isWhollyKnown()).isPresent()) {
                defer(subject, obstacle.orElse(UNKNOWN), values);
            } else {
                local.ifPresentOrElse(value -> adopt(instance, value, values), () -> subjects.add(subject));
            }
        }
        Milestone read = context.questions()
                .ask(
                        form(resource),
                        subjects,
                        (subject, value) -> adopt(subject.instance(), ValueCodec.decode(value), values),
                        (batch, outcome) -> (!outcome.succeeded() && failures.excuse(resource, outcome))
                                || failures.check(batch, outcome));
        context.agenda().after(List.of(read), () -> {
            evaluation.publish(resource, values);
            done.reach();
        });
    }

    private Optional<Change.Notes> obstacle(Subject subject) {
        if (!subject.arguments().isWhollyKnown()) {
            return Optional.of(UNKNOWN);
        }
        if (evaluation
                .providerArguments(subject.instance().resource().providerKey())
                .filter(block -> !block.isWhollyKnown())
                .isPresent()) {
            return Optional.of(Change.Notes.of(Cause.UNKNOWN_ARGUMENTS, "its provider's arguments are not known yet"));
        }
        return context.configuration().graph().readsAfter(subject.instance().resource()).stream()
                .filter(dependency -> context.draft()
                        .hasPendingChanges(
                                dependency, subject.instance().address().module()))
                .findFirst()
                .map(dependency -> Change.Notes.of(
                        Cause.PENDING_DEPENDENCY, "it depends on " + dependency + ", which has changes pending"));
    }

    private Questions.Form<Subject, String> form(Resource resource) {
        return new Questions.Form<>(
                Ids.Purpose.PLAN,
                context.run().settings().pool(),
                subject -> subject.instance().toString(),
                some -> new ReadData(
                        resource.schema().provider(),
                        resource.type(),
                        some.stream()
                                .map(subject -> ValueCodec.encode(subject.arguments()))
                                .toList(),
                        context.providers().of(resource, Optional.empty()),
                        context.pluginFor(resource)),
                subject -> evaluation.secrets(subject.instance()).all(),
                StepResult::values);
    }

    private void adopt(Instance instance, Value value, Map<InstanceAddress, Value> values) {
        evaluation.checkPostconditions(instance, value);
        values.put(instance.address(), value);
        context.draft().add(Change.none(instance.address(), null, ValueCodec.encode(value)));
    }

    private void defer(Subject subject, Change.Notes why, Map<InstanceAddress, Value> values) {
        Instance instance = subject.instance();
        Value value = instance.resource().schema().foresee(subject.arguments());
        values.put(instance.address(), value);
        if (context.run().goal() == RunOptions.Goal.CONVERGE) {
            context.draft()
                    .add(new Change(
                            ObjectAddress.current(instance.address()),
                            ChangeAction.READ,
                            null,
                            null,
                            ValueCodec.encode(value),
                            why,
                            Change.Setup.NONE,
                            instance.resource().range()));
        }
    }
}
