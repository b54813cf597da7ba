package dev.slipway.planner.services;

import dev.slipway.configuration.provisioners.ProvisionerPreview;
import dev.slipway.configuration.provisioners.ProvisionerTypes;
import dev.slipway.contracts.planning.InstalledService;
import dev.slipway.planner.provisioners.Candidate;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * What it takes to bring a kept object's services into line with its block. One that is not known well enough to be
 * recognised is removed and installed again.
 *
 * @param installs the positions among the block's provisioners of the services that are new, changed or in doubt
 * @param removals the positions among the stored services of those that the block no longer has
 */
public record ServiceChanges(Set<Integer> installs, List<Integer> removals) {
    public static ServiceChanges between(List<InstalledService> stored, List<ProvisionerPreview> wanted) {
        Set<Integer> installs = new HashSet<>();
        for (int position = 0; position < wanted.size(); position++) {
            ProvisionerPreview preview = wanted.get(position);
            Candidate candidate = Candidate.of(preview);
            if (preview.type().equals(ProvisionerTypes.SERVICE)
                    && stored.stream()
                            .noneMatch(service -> service.settled()
                                    && service.identity().equals(preview.service())
                                    && service.step().digest().equals(candidate.digest()))) {
                installs.add(position);
            }
        }
        return new ServiceChanges(
                installs,
                IntStream.range(0, stored.size())
                        .filter(position -> wanted.stream()
                                .noneMatch(preview ->
                                        stored.get(position).identity().equals(preview.service())))
                        .boxed()
                        .toList());
    }

    public boolean any() {
        return !installs.isEmpty() || !removals.isEmpty();
    }
}
