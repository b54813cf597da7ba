package dev.slipway.planner.apply;

import static java.util.Objects.requireNonNull;

import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.planning.Decisions;
import dev.slipway.contracts.planning.InstalledService;
import dev.slipway.contracts.planning.Plan;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.contracts.work.ManageService;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.planner.engine.Agenda;
import dev.slipway.planner.engine.Failures;
import dev.slipway.planner.engine.Ids;
import dev.slipway.planner.provisioners.ProvisionerBatches;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Stops and removes the services that an object is to lose. */
final class ServiceRemovals {
    /** The machine is gone or has been rebuilt, and its services with it. That must not make a stack impossible to destroy. */
    private static final Set<String> HOST_GONE = Set.of("host_unreachable", "host_key_changed");

    private final Agenda agenda;
    private final Dispatcher dispatcher;
    private final Failures failures;
    private final Ids ids;
    private final ProvisionerBatches batches;

    ServiceRemovals(RunSnapshot run, Agenda agenda, Dispatcher dispatcher, Failures failures) {
        this.agenda = agenda;
        this.dispatcher = dispatcher;
        this.failures = failures;
        this.ids = new Ids(run);
        this.batches = new ProvisionerBatches(run);
    }

    Optional<String> firstBatch(String address, Plan.Instance plan) {
        return plan.services().stream().findFirst().map(position -> ids.service(address, position));
    }

    /** {@code address} is where the state has the object by now. */
    void remove(Dispatcher.Place place, String address, Plan.Instance plan, Runnable then) {
        StoredResource object = plan.prior();
        // Once it has been sent, the address may be a replacement's, which must not get these services.
        if (object != null
                && firstBatch(address, plan)
                        .filter(batch -> !agenda.isRecorded(batch))
                        .isPresent()) {
            List<InstalledService> services = new ArrayList<>(object.services());
            plan.services()
                    .forEach(position ->
                            services.set(position, services.get(position).unsettled()));
            dispatcher.amend(new Decisions.Amendment(address, object.origin(), object.teardown(), services));
        }
        next(place, address, plan, plan.services().iterator(), then);
    }

    private void next(
            Dispatcher.Place place, String address, Plan.Instance plan, Iterator<Integer> positions, Runnable then) {
        if (!positions.hasNext()) {
            then.run();
            return;
        }
        StoredResource object = requireNonNull(plan.prior());
        int position = positions.next();
        place.send(
                batches.about(address, position, object, ManageService.Operation.REMOVE, 0),
                failure -> excuse(object, object.services().get(position), failure),
                outcome -> next(place, address, plan, positions, then));
    }

    private boolean excuse(StoredResource object, InstalledService service, StepResult failure) {
        ApiError error = failure.error();
        // The provisioners of a tainted object may never have got as far as logging in.
        boolean excused = failure.status() == StepStatus.FAILED
                && (service.step().continueOnFailure()
                        || (object.tainted() && !service.settled())
                        || (error != null && HOST_GONE.contains(error.code())));
        if (excused) {
            failures.warn(Diagnostic.warning(
                    "Service not removed",
                    "The service \"" + service.work().service().name() + "\" of " + object.address()
                            + " is forgotten, and stays on its host if it is there. " + Failures.message(failure),
                    null));
        }
        return excused;
    }
}
