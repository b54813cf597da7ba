package dev.slipway.configuration.refactoring;

import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.ModuleInstance;
import dev.slipway.configuration.address.ModulePath;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.address.Target;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.hcl.diagnostic.Diagnostic;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All the {@code moved} blocks of a configuration. Of those that match an address the most specific goes first, so that
 * something can leave a module before the module itself moves.
 */
public final class Moves {
    private final Map<Place, Move> bySource = new LinkedHashMap<>();
    private final Set<ResourceAddress> named = new HashSet<>();

    private final SortedSet<Shape> shapes =
            new TreeSet<>(Comparator.comparingInt(Shape::length).reversed().thenComparingInt(Shape::depth));

    /** How deep a block's module is, and how many steps its source has in all. A look-up tries only those that occur. */
    private record Shape(int depth, int length) {}

    /** Reports the blocks that contradict each other. */
    public Moves(List<Move> moves, Problems problems) {
        Map<Place, Move> byDestination = new HashMap<>();
        for (Move move : moves) {
            Move sameSource = bySource.putIfAbsent(move.source(), move);
            Move sameDestination = byDestination.putIfAbsent(move.destination(), move);
            if (sameSource != null && !sameSource.destination().equals(move.destination())) {
                problems.add(ambiguous(move, sameSource, "Each object can move to only one place."));
            } else if (sameDestination != null && !sameDestination.source().equals(move.source())) {
                problems.add(ambiguous(move, sameDestination, "Only one object can move to each place."));
            }
            shapes.add(new Shape(
                    move.module().calls().size(), move.source().steps().size()));
            move.source().resource().ifPresent(named::add);
            move.destination().resource().ifPresent(named::add);
        }
        findCycles(problems);
    }

    /** Where a stored instance belongs after all the moves, which may be where it is. */
    public InstanceAddress destination(InstanceAddress stored) {
        if (bySource.isEmpty()) {
            return stored;
        }
        Place place = Place.of(stored);
        Set<Move> applied = new HashSet<>();
        for (Move move = next(place); move != null && applied.add(move); move = next(place)) {
            place = move.apply(place);
        }
        return place.instance();
    }

    /** Whether a block mentions the resource, which turns off the implied move between no key and {@code [0]}. */
    public boolean names(ResourceAddress resource) {
        return named.contains(resource);
    }

    /** The block that would move this instance away, which is a mistake if the configuration declares it. */
    public Optional<Move> leaving(InstanceAddress instance) {
        return bySource.isEmpty() ? Optional.empty() : Optional.ofNullable(next(Place.of(instance)));
    }

    public Optional<Move> leaving(ModuleInstance module) {
        return bySource.isEmpty()
                ? Optional.empty()
                : Optional.ofNullable(next(Place.of(ModulePath.ROOT, new Target(module, null))));
    }

    private @Nullable Move next(Place place) {
        return shapes.stream()
                .filter(shape -> shape.length() <= place.steps().size())
                .map(shape -> place.asDeclaredAt(shape.depth(), shape.length()))
                .flatMap(pattern -> Stream.of(pattern, pattern.whole()))
                .map(bySource::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** Each source is followed only as far as one that has been followed before, so a long chain is walked once. */
    private void findCycles(Problems problems) {
        Set<Place> followed = new HashSet<>();
        for (Place source : bySource.keySet()) {
            Set<Move> applied = new HashSet<>();
            List<Place> visited = new ArrayList<>();
            Place place = source;
            for (Move move = next(place); move != null && !followed.contains(place); move = next(place)) {
                visited.add(place);
                if (!applied.add(move)) {
                    problems.error(
                            "Cycle of moves",
                            "The moved blocks lead from " + move.source() + " back to it, so it has no final address.",
                            move.range());
                    break;
                }
                place = move.apply(place);
            }
            followed.addAll(visited);
        }
    }

    private static Diagnostic ambiguous(Move move, Move earlier, String rule) {
        return Diagnostic.error(
                "Ambiguous moves",
                "The block at " + earlier.range() + " moves " + earlier.source() + " to " + earlier.destination()
                        + ", and this one moves " + move.source() + " to " + move.destination() + ". " + rule,
                move.range());
    }
}
