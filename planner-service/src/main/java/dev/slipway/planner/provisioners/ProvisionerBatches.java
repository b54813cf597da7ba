package dev.slipway.planner.provisioners;

import dev.slipway.contracts.planning.InstalledService;
import dev.slipway.contracts.planning.NewBatch;
import dev.slipway.contracts.planning.Provisioners;
import dev.slipway.contracts.planning.Provisioning;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.contracts.planning.StateEffect;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.contracts.work.BatchInput;
import dev.slipway.contracts.work.ManageService;
import dev.slipway.contracts.work.RemoteWork;
import dev.slipway.contracts.work.Work;
import dev.slipway.planner.engine.Ids;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes the batch that runs an object's provisioners. */
public final class ProvisionerBatches {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final RunSnapshot run;
    private final Ids ids;

    public ProvisionerBatches(RunSnapshot run) {
        this.run = run;
        this.ids = new Ids(run);
    }

    /** Those that are not at one of the {@code positions} finished in an earlier run. */
    public NewBatch of(
            String address,
            Ids.Purpose purpose,
            String pool,
            Provisioners provisioners,
            List<Integer> positions,
            @Nullable String unreachableAdvice) {
        String id = ids.batch(address, purpose);
        List<BatchInput.Step> steps = new ArrayList<>();
        List<Provisioning.Entry> entries = new ArrayList<>();
        for (Provisioners.Step step : provisioners.steps()) {
            boolean open = positions.contains(entries.size());
            entries.add(new Provisioning.Entry(
                    step.type(),
                    step.host(),
                    step.digest(),
                    open ? Provisioning.Progress.OPEN : Provisioning.Progress.FINISHED));
            if (open) {
                steps.add(new BatchInput.Step(
                        Ids.step(id, steps.size()),
                        step.timeout(),
                        step.retries(),
                        step.continueOnFailure(),
                        withAgent(step.work(), step.agent())));
            }
        }
        String bundle = provisioners.bundle();
        return ids.routed(
                id,
                pool,
                endpoint(steps.getFirst().work()).orElse(id),
                address,
                new BatchInput(
                        steps,
                        provisioners.secrets(),
                        bundle.equals(run.settings().bundle()) ? null : bundle,
                        unreachableAdvice),
                new StateEffect.Provision(new Provisioning(purpose == Ids.Purpose.TEARDOWN, bundle, entries)));
    }

    /** One operation on a stored service. A host that has had one does not take minutes to come up. */
    public NewBatch about(
            String address, int position, StoredResource object, ManageService.Operation operation, int lines) {
        InstalledService service = object.services().get(position);
        Provisioners.Step step = service.step();
        String id = ids.service(address, position);
        ManageService work = service.work()
                .doing(operation, lines)
                .over(service.work().connection().within(PATIENCE));
        return ids.routed(
                id,
                object.origin().pool(),
                work.connection().endpoint(),
                address,
                new BatchInput(
                        List.of(new BatchInput.Step(
                                Ids.step(id, 0), step.timeout(), 0, false, withAgent(work, step.agent()))),
                        service.secrets(),
                        null),
                new StateEffect.None());
    }

    private Work withAgent(Work work, boolean agent) {
        String socket = run.settings().caller().environment().getOrDefault("SSH_AUTH_SOCK", "");
        return work instanceof RemoteWork remote && agent && !socket.isEmpty()
                ? remote.over(remote.connection().withAgent(socket))
                : work;
    }

    private static Optional<String> endpoint(Work work) {
        return work instanceof RemoteWork remote
                ? Optional.of(remote.connection().endpoint())
                : Optional.empty();
    }
}
