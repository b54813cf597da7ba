package dev.slipway.planner.services;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.slipway.configuration.address.ObjectAddress;
import dev.slipway.configuration.address.Target;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.ChangeAction;
import dev.slipway.contracts.api.ChangeCounts;
import dev.slipway.contracts.api.PlanView;
import dev.slipway.contracts.api.ServiceOperation;
import dev.slipway.contracts.api.ServiceView;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.planning.BatchOutcome;
import dev.slipway.contracts.planning.Decisions;
import dev.slipway.contracts.planning.InstalledService;
import dev.slipway.contracts.planning.NewBatch;
import dev.slipway.contracts.planning.NewStep;
import dev.slipway.contracts.planning.Plan;
import dev.slipway.contracts.planning.Rollout;
import dev.slipway.contracts.planning.RunOptions;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.contracts.work.ManageService;
import dev.slipway.contracts.work.ServiceStatus;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.planner.engine.Agenda;
import dev.slipway.planner.engine.Engine;
import dev.slipway.planner.engine.Failures;
import dev.slipway.planner.engine.Ids;
import dev.slipway.planner.engine.Lane;
import dev.slipway.planner.provisioners.ProvisionerBatches;
import dev.slipway.planner.rollout.Gate;
import dev.slipway.planner.rollout.Member;
import dev.slipway.planner.rollout.Roster;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;

/** A run that lists a stack's services, fetches their logs, restarts them or stops them. It goes by the state alone. */
public final class ServiceRun implements Engine {
    private final Agenda agenda;
    private final Failures failures = new Failures();
    private final Gate gate;
    private final List<Supplier<ServiceView>> views = new ArrayList<>();

    private ServiceRun(RunSnapshot run) {
        this.agenda = new Agenda(run);
        RunOptions.Services request = requireNonNull(run.settings().options().services());
        ProvisionerBatches batches = new ProvisionerBatches(run);
        Lane hosts = agenda.lane(run.settings().parallelism());
        Map<String, StepResult> outcomes = new HashMap<>();
        List<Plan.Instance> instances = requireNonNull(run.plan()).instances();
        Rollout rollout = run.settings().options().rollout();
        this.gate = rollout == null
                ? Gate.open(agenda)
                : new Gate(
                        agenda,
                        rollout,
                        run.settings().parallelism(),
                        instances.stream()
                                .flatMap(instance ->
                                        instance.services().stream().map(position -> member(instance, position)))
                                .toList());
        for (Plan.Instance instance : instances) {
            StoredResource object = requireNonNull(instance.prior());
            for (int position : instance.services()) {
                NewBatch batch = batches.about(
                        instance.address(), position, object, operation(request.operation()), request.lines());
                views.add(() -> view(
                        instance.address(),
                        object.services().get(position),
                        outcomes.getOrDefault(batch.id(), StepResult.of(StepStatus.SKIPPED))));
                Member member = member(instance, position);
                Runnable send = () -> agenda.send(batch, outcome -> {
                    hosts.leave();
                    gate.leave(member, failures.check(batch, outcome));
                    outcomes.put(batch.id(), outcome);
                });
                gate.enter(member, batch.id(), () -> hosts.enter(batch.id(), send));
            }
        }
    }

    public static Engine of(RunSnapshot run) {
        return run.applyingSince() == null ? outcomes -> plan(run) : new ServiceRun(run);
    }

    @Override
    public Decisions advance(List<BatchOutcome> outcomes) {
        List<NewBatch> batches = agenda.work(outcomes);
        return new Decisions(List.of(), List.of(), List.of(), batches, null, agenda.isExhausted() ? ending() : null);
    }

    private Decisions.Ending ending() {
        gate.explain(failures);
        return new Decisions.Ending(
                failures.error().orElse(null),
                null,
                Set.of(),
                Failures.toProblems(failures.warnings()),
                views.stream().map(Supplier::get).toList());
    }

    /** An instance may have several services of one name, each on another host. */
    private static Member member(Plan.Instance instance, int position) {
        return new Member(
                instance.address() + " " + position, Roster.change(instance).resource(), false);
    }

    private static Decisions plan(RunSnapshot run) {
        RunOptions options = run.settings().options();
        RunOptions.Services request = requireNonNull(options.services());
        List<Target> targets = options.targets().stream().map(Target::parse).toList();
        SortedMap<ObjectAddress, StoredResource> objects = new TreeMap<>();
        requireNonNull(run.state()).resources().stream()
                .filter(object -> !object.services().isEmpty())
                .forEach(object -> objects.put(ObjectAddress.parse(object.address()), object));
        objects.keySet()
                .removeIf(address -> !targets.isEmpty()
                        && targets.stream().noneMatch(target -> target.contains(address.instance())));

        Ids ids = new Ids(run);
        List<Plan.Instance> instances = new ArrayList<>();
        List<NewStep> steps = new ArrayList<>();
        SortedSet<String> names = new TreeSet<>();
        for (StoredResource object : objects.values()) {
            List<Integer> positions = new ArrayList<>();
            for (int position = 0; position < object.services().size(); position++) {
                InstalledService service = object.services().get(position);
                String name = service.work().service().name();
                names.add(name);
                if (request.name() == null || request.name().equals(name)) {
                    positions.add(position);
                    steps.add(step(
                            ids,
                            object.address(),
                            position,
                            service,
                            "service:" + request.operation().wireName()));
                }
            }
            instances.add(new Plan.Instance(
                    object.address(), ChangeAction.NONE, object, null, null, false, List.of(), null, positions));
        }
        if (steps.isEmpty() && (request.name() != null || !targets.isEmpty())) {
            return Decisions.failure(ApiError.of(
                    "no_such_service",
                    "There is no service" + (request.name() == null ? "" : " \"" + request.name() + "\"")
                            + (targets.isEmpty() ? " in this stack." : " among the targets.")
                            + (names.isEmpty()
                                    ? ""
                                    : " The names are "
                                            + String.join(
                                                    ", ",
                                                    names.stream().limit(20).toList()) + ".")));
        }
        PlanView nothing = new PlanView(new ChangeCounts(0, 0, 0, 0), List.of(), List.of(), List.of(), List.of());
        return Decisions.of(new Decisions.Planned(new Plan(instances, List.of(), Map.of(), Set.of()), nothing, steps));
    }

    /** The step of the batch about one stored service. */
    public static NewStep step(Ids ids, String address, int position, InstalledService service, String kind) {
        String batch = ids.service(address, position);
        return new NewStep(
                Ids.step(batch, 0),
                batch,
                address,
                kind,
                service.step().host(),
                service.step().file(),
                service.step().line(),
                false);
    }

    private static ManageService.Operation operation(ServiceOperation asked) {
        return switch (asked) {
            case LIST -> ManageService.Operation.STATUS;
            case LOGS -> ManageService.Operation.LOGS;
            case RESTART -> ManageService.Operation.RESTART;
            case STOP -> ManageService.Operation.STOP;
        };
    }

    private static ServiceView view(String address, InstalledService service, StepResult outcome) {
        List<String> values = outcome.values();
        return new ServiceView(
                address,
                service.work().service().name(),
                service.step().host(),
                values == null || values.isEmpty() ? null : Json.read(values.getFirst(), ServiceStatus.class),
                outcome.succeeded()
                        ? null
                        : requireNonNullElse(
                                outcome.error(), ApiError.of(outcome.status().wireName(), Failures.message(outcome))));
    }
}
