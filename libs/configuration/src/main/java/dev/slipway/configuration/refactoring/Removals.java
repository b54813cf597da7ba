package dev.slipway.configuration.refactoring;

import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.problems.Problems;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** All the {@code removed} blocks of a configuration. */
public final class Removals {
    private final Map<Place, Removal> byPlace = new HashMap<>();

    /** Reports two blocks for one thing, unless the second adds nothing. */
    public Removals(List<Removal> removals, Problems problems) {
        for (Removal removal : removals) {
            Place place = Place.of(removal.module(), removal.from());
            Removal earlier =
                    byPlace.putIfAbsent(place.withoutKeys(place.steps().size()), removal);
            if (earlier != null
                    && (earlier.destroy() != removal.destroy()
                            || !removal.provisioners().isEmpty())) {
                problems.error(
                        "Duplicate removed block",
                        "The block at " + earlier.range() + " already says what becomes of " + place + ".",
                        removal.range());
            }
        }
    }

    /** The block for the instance's resource, or else for the innermost module around it that has one. */
    public Optional<Removal> of(InstanceAddress instance) {
        if (byPlace.isEmpty()) {
            return Optional.empty();
        }
        Place place = Place.of(instance);
        return IntStream.iterate(place.steps().size(), length -> length > 0, length -> length - 1)
                .mapToObj(length -> byPlace.get(place.withoutKeys(length)))
                .filter(Objects::nonNull)
                .findFirst();
    }
}
