package dev.slipway.gateway.submission;

import dev.slipway.configuration.evaluation.Rehearsal;
import dev.slipway.contracts.planning.RunOptions;
import dev.slipway.contracts.planning.RunSettings;
import dev.slipway.contracts.work.LocalWork;
import dev.slipway.hcl.diagnostic.Diagnostic;
import java.util.List;

/**
 * Finds the local work that an executor would refuse, so that the run is refused before anything changes.
 *
 * @param allowed the setting {@code slipway.local-work}
 */
record LocalWorkGate(boolean localServer, boolean allowed) {
    static final String MESSAGE =
            "This configuration would work on an executor's own machine. " + LocalWork.HOW_TO_ALLOW;

    List<Diagnostic> refusals(Rehearsal.Result rehearsed, RunSettings settings) {
        if (allowed || LocalWork.inCallersDirectory(localServer, settings.caller())) {
            return List.of();
        }
        // A destroy may lack the variables that kept a block from having any instance.
        boolean destroy = settings.options().goal() == RunOptions.Goal.DESTROY;
        return rehearsed.localUses().stream()
                .filter(use -> use.certain() || !destroy)
                .map(use -> Diagnostic.error(
                        "Local work is off",
                        use.subject() + " needs the setting slipway.local-work=true.",
                        use.range()))
                .toList();
    }
}
