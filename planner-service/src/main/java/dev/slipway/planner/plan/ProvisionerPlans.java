package dev.slipway.planner.plan;

import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.provisioners.ProvisionerPreview;
import dev.slipway.contracts.api.PlanView;
import dev.slipway.contracts.planning.Provisioning;
import dev.slipway.contracts.planning.RunOptions;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.planner.provisioners.Candidate;
import dev.slipway.planner.provisioners.Resumption;
import dev.slipway.planner.services.ServiceChanges;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Decides which of an object's provisioners are to run. */
final class ProvisionerPlans {
    private final RunOptions.@Nullable Resume resume;
    private final Resumption resumption;

    ProvisionerPlans(RunOptions options, Resumption resumption) {
        this.resume = options.resume();
        this.resumption = resumption;
    }

    /** Whether this run goes on with a tainted object, and does not replace it. */
    boolean resumes(StoredResource object) {
        return object.tainted()
                && object.provisioning() != null
                && (resume != null || object.provisioning().unfinished())
                && !object.provisioning().teardown();
    }

    /** Takes the object that is kept, if one is. {@code previews} is asked only if some provisioner may run. */
    Change.Setup setup(
            Resource resource,
            @Nullable StoredResource kept,
            Supplier<List<ProvisionerPreview>> previews,
            String bundle) {
        if (kept != null && !resumes(kept) && kept.services().isEmpty() && !resource.hasServices()) {
            return Change.Setup.NONE;
        }
        List<ProvisionerPreview> wanted = previews.get();
        List<Candidate> candidates = wanted.stream().map(Candidate::of).toList();
        ServiceChanges services = ServiceChanges.between(kept == null ? List.of() : kept.services(), wanted);
        if (kept == null || resumes(kept)) {
            List<PlanView.PlannedProvisioner> planned =
                    kept == null ? all(candidates, false, null) : remaining(kept, candidates, false, bundle);
            return new Change.Setup(planned, positions(planned), services.removals());
        }
        List<Integer> positions = services.installs().stream().sorted().toList();
        return new Change.Setup(
                all(positions.stream().map(candidates::get).toList(), false, null), positions, services.removals());
    }

    static List<PlanView.PlannedProvisioner> all(
            List<Candidate> candidates, boolean teardown, @Nullable String skipped) {
        return candidates.stream()
                .map(candidate -> planned(candidate, teardown, skipped))
                .toList();
    }

    /** In a resume, skips what has finished. Throws a {@link DiagnosticException} rather than repeat a step unasked. */
    List<PlanView.PlannedProvisioner> remaining(
            StoredResource object, List<Candidate> candidates, boolean teardown, String bundle) {
        Provisioning earlier = object.provisioning();
        if (resume == null || earlier == null || earlier.teardown() != teardown) {
            return all(candidates, teardown, null);
        }
        Iterator<Provisioning.Progress> progress =
                resumption.progress(earlier, candidates, bundle).iterator();
        List<PlanView.PlannedProvisioner> planned = new ArrayList<>();
        for (Candidate candidate : candidates) {
            Provisioning.Progress reached = progress.next();
            if (reached == Provisioning.Progress.INTERRUPTED && !resume.rerunInterrupted()) {
                throw interrupted(object, candidate);
            }
            planned.add(planned(
                    candidate, teardown, reached == Provisioning.Progress.FINISHED ? "it has already run" : null));
        }
        return planned;
    }

    /** The positions of those that are not skipped. */
    static List<Integer> positions(List<PlanView.PlannedProvisioner> planned) {
        return IntStream.range(0, planned.size())
                .filter(position -> planned.get(position).skipped() == null)
                .boxed()
                .toList();
    }

    private static PlanView.PlannedProvisioner planned(
            Candidate candidate, boolean teardown, @Nullable String skipped) {
        return new PlanView.PlannedProvisioner(
                candidate.type(), candidate.host(), candidate.file(), candidate.line(), teardown, skipped);
    }

    private static DiagnosticException interrupted(StoredResource object, Candidate step) {
        return DiagnosticException.error(
                "Interrupted step",
                "The " + step.type() + " provisioner of " + object.address() + " (" + step.file() + ":" + step.line()
                        + ")" + (step.host() == null ? "" : " on " + step.host())
                        + " was interrupted, so it may have run. If it is safe to repeat, resume with -rerun-interrupted.",
                null);
    }
}
