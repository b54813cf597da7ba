package dev.slipway.planner.plan;

import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.ObjectAddress;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.evaluation.Evaluation;
import dev.slipway.configuration.evaluation.Import;
import dev.slipway.configuration.evaluation.Instance;
import dev.slipway.configuration.evaluation.Trigger;
import dev.slipway.contracts.api.Cause;
import dev.slipway.contracts.api.ChangeAction;
import dev.slipway.contracts.planning.ResourceOrigin;
import dev.slipway.contracts.planning.RunOptions;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.contracts.work.InstancePlan;
import dev.slipway.contracts.work.PlanResources;
import dev.slipway.contracts.work.Plugin;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueCodec;
import dev.slipway.planner.engine.Ids;
import dev.slipway.planner.engine.Ignored;
import dev.slipway.planner.engine.Milestone;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Has the providers refresh and plan the instances of {@code resource} blocks. */
final class ManagedPlanning {
    /** {@code forced} says why it is replaced whatever its arguments are. */
    private record Subject(
            Instance instance,
            Inventory.@Nullable Item item,
            @Nullable String importId,
            Change.Notes forced,
            boolean resumed) {}

    private final Context context;
    private final Evaluation evaluation;
    private final Draft draft;
    private final ProvisionerPlans provisioners;
    private final Set<InstanceAddress> requested;
    private final SortedSet<InstanceAddress> unmatched;

    ManagedPlanning(Context context, ProvisionerPlans provisioners) {
        this.context = context;
        this.evaluation = context.evaluation();
        this.draft = context.draft();
        this.provisioners = provisioners;
        this.requested =
                context.options().replace().stream().map(InstanceAddress::parse).collect(Collectors.toSet());
        this.unmatched = new TreeSet<>(requested);
    }

    /** The {@code -replace} addresses that are not those of a planned instance. */
    SortedSet<InstanceAddress> unmatched() {
        return unmatched;
    }

    void visit(Resource resource, Milestone done) {
        Map<InstanceAddress, Value> values = new HashMap<>();
        List<Instance> instances = evaluation.expand(resource);
        Map<InstanceAddress, Import> imports = evaluation.imports(resource);
        List<Subject> subjects = new ArrayList<>();
        for (Instance instance : instances) {
            Inventory.Item item =
                    context.inventory().current(instance.address()).orElse(null);
            if (item != null) {
                item.claimed = true;
            }
            if (context.run().goal() == RunOptions.Goal.CONVERGE
                    && context.targeting().includes(instance.address())) {
                subjects.add(subject(instance, item, imports.get(instance.address())));
            } else if (item != null && item.current != null) {
                String attributes = item.current.object().attributes();
                draft.add(Change.none(instance.address(), item.current, attributes));
                publish(instance, attributes, values);
            } else {
                draft.leaveIncomplete(resource.address());
            }
        }
        // Those that name another instance of their resource need its value.
        subjects.sort(
                Comparator.comparing(subject -> subject.instance().waitsFor().isPresent()));
        List<Inventory.Item> items = subjects.stream()
                .flatMap(subject -> Stream.ofNullable(subject.item()))
                .toList();
        String arguments =
                context.providers().of(resource, items.stream().findFirst().map(item -> item.stored.origin()));
        items.forEach(item -> item.useProvider(arguments));
        ResourceOrigin origin = origin(resource);
        Milestone planned = context.questions()
                .ask(
                        form(resource, arguments),
                        subjects,
                        (subject, answer) -> adopt(subject, answer, origin, arguments, values));
        context.agenda().after(List.of(planned), () -> {
            evaluation.publish(resource, values);
            done.reach();
        });
    }

    private Subject subject(Instance instance, Inventory.@Nullable Item item, @Nullable Import imported) {
        unmatched.remove(instance.address());
        boolean resumed = item != null && provisioners.resumes(item.stored);
        Optional<Trigger> trigger = evaluation.replaceTriggers(instance).stream()
                .filter(draft::fires)
                .findFirst();
        Change.Notes forced = Change.Notes.NONE;
        if (item != null && item.stored.tainted() && !resumed) {
            forced = Change.Notes.of(
                    Cause.TAINTED,
                    item.stored.provisioning() == null
                            ? "it is tainted"
                            : "it is tainted: its provisioners did not all succeed");
        } else if (trigger.isPresent()) {
            forced = Change.Notes.of(
                    Cause.TRIGGERED,
                    "replace_triggered_by names " + trigger.get().resource() + ", which changes");
        } else if (requested.contains(instance.address())) {
            forced = Change.Notes.of(Cause.REQUESTED, "-replace asks for it");
        }
        return new Subject(instance, item, item == null && imported != null ? imported.id() : null, forced, resumed);
    }

    private Questions.Form<Subject, InstancePlan> form(Resource resource, @Nullable String arguments) {
        return new Questions.Form<>(
                Ids.Purpose.PLAN,
                context.run().settings().pool(),
                subject -> subject.instance().toString(),
                some -> new PlanResources(
                        resource.schema().provider(),
                        resource.type(),
                        context.options().refresh(),
                        Ignored.of(resource),
                        some.stream().map(this::question).toList(),
                        arguments,
                        context.pluginFor(resource)),
                subject -> evaluation.secrets(subject.instance()).all(),
                StepResult::plans);
    }

    private PlanResources.Instance question(Subject subject) {
        return new PlanResources.Instance(
                subject.instance().toString(),
                subject.item() == null ? null : subject.item().stored.object(),
                subject.importId(),
                ValueCodec.encode(evaluation.arguments(subject.instance())),
                subject.forced().cause() != null);
    }

    private void adopt(
            Subject subject,
            InstancePlan answer,
            ResourceOrigin origin,
            @Nullable String arguments,
            Map<InstanceAddress, Value> values) {
        Instance instance = subject.instance();
        String planned = requireNonNull(answer.planned());
        StoredResource prior = prior(subject, answer.refreshed(), origin.withProviderArguments(arguments));
        ChangeAction action = action(subject, prior, answer);
        Value self = publish(instance, planned, values);
        evaluation.checkPostconditions(instance, self);

        Change.Setup setup = provisioners.setup(
                instance.resource(),
                action.creates() ? null : prior,
                () -> evaluation.previews(instance, self),
                context.run().settings().bundle());
        Change.Notes forced = action == ChangeAction.REPLACE ? subject.forced() : Change.Notes.NONE;
        if (subject.resumed()
                && prior != null
                && forced.cause() == null
                && requireNonNull(prior.provisioning()).unfinished()) {
            forced = Change.Notes.of(Cause.TAINTED, "the run that created it did not finish");
        } else if (subject.resumed() && !action.creates()) {
            forced = Change.Notes.of(Cause.TAINTED, "its provisioners did not all succeed");
        }
        if (subject.resumed() && !action.creates()) {
            if (setup.positions().isEmpty()) {
                // No batch is left whose success would clear the taint.
                prior = requireNonNull(prior).withTaint(false, null);
                requireNonNull(subject.item()).current = prior;
            }
        } else if (action == ChangeAction.NONE && setup.any()) {
            action = ChangeAction.UPDATE;
            forced = Change.Notes.of(Cause.SERVICES, "its services change");
        }
        Change.Notes notes = new Change.Notes(
                forced.cause(),
                forced.reason(),
                answer.requiresReplace(),
                subject.item() == null ? null : subject.item().movedFrom(),
                prior == null ? null : subject.importId());
        draft.add(new Change(
                ObjectAddress.current(instance.address()),
                action,
                prior,
                origin,
                planned,
                notes,
                setup,
                instance.resource().range()));
    }

    private @Nullable StoredResource prior(Subject subject, @Nullable ResourceObject found, ResourceOrigin origin) {
        if (subject.item() != null) {
            draft.refresh(subject.item(), found);
            return subject.item().current;
        }
        if (found == null) {
            return null;
        }
        StoredResource imported = new StoredResource(subject.instance().toString(), origin, found, false);
        draft.imported(imported);
        return imported;
    }

    private static ChangeAction action(Subject subject, @Nullable StoredResource prior, InstancePlan answer) {
        if (prior == null) {
            return ChangeAction.CREATE;
        }
        if (subject.forced().cause() != null || !answer.requiresReplace().isEmpty()) {
            return ChangeAction.REPLACE;
        }
        // The encoded forms differ also when only a value's sensitivity does, which the state must follow.
        if (!prior.object().attributes().equals(answer.planned())) {
            return ChangeAction.UPDATE;
        }
        return subject.resumed() ? ChangeAction.RESUME : ChangeAction.NONE;
    }

    private Value publish(Instance instance, String attributes, Map<InstanceAddress, Value> values) {
        Value value = ValueCodec.decode(attributes);
        values.put(instance.address(), value);
        evaluation.publish(instance, value);
        return value;
    }

    private ResourceOrigin origin(Resource resource) {
        ResourceOrigin origin = new ResourceOrigin(
                resource.schema().provider(),
                resource.provider(),
                ResourceOrigin.ProviderKind.BUILT_IN,
                context.run().settings().pool(),
                context.configuration().graph().resourceDependencies(resource).stream()
                        .map(ResourceAddress::toString)
                        .toList(),
                resource.lifecycle().createBeforeDestroy());
        Plugin plugin = context.pluginFor(resource);
        return plugin == null ? origin : origin.withPlugin(origin.provider(), origin.providerConfiguration(), plugin);
    }
}
