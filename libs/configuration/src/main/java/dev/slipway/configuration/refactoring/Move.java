package dev.slipway.configuration.refactoring;

import dev.slipway.configuration.address.InstanceKey;
import dev.slipway.configuration.address.ModulePath;
import dev.slipway.configuration.address.Target;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A {@code moved} block, with the module that holds it. */
public record Move(ModulePath module, Target from, Target to, SourceRange range) {
    /** Whether it moves all the instances with their keys, as it does when neither end has a key. */
    public boolean isWhole() {
        return Stream.of(from, to)
                .allMatch(end ->
                        InstanceKey.NONE.equals(Place.of(module, end).last().key()));
    }

    public Diagnostic stillDeclared() {
        return Diagnostic.error(
                "Moved object still exists",
                "This block moves " + module.prefix() + from
                        + ", which the configuration still declares. Declare it as " + module.prefix() + to
                        + " instead, or remove this block.",
                range);
    }

    Place source() {
        return place(from);
    }

    Place destination() {
        return place(to);
    }

    /** Takes a place that the source matches. */
    Place apply(Place place) {
        int depth = module.calls().size();
        int matched = source().steps().size();
        List<Place.Step> target = destination().steps();
        List<Place.Step> steps = new ArrayList<>(place.steps().subList(0, depth));
        steps.addAll(target.subList(depth, target.size()));
        if (isWhole()) {
            steps.add(steps.removeLast().withKey(place.steps().get(matched - 1).key()));
        }
        steps.addAll(place.steps().subList(matched, place.steps().size()));
        return new Place(steps);
    }

    private Place place(Target end) {
        Place place = Place.of(module, end);
        return isWhole() ? place.whole() : place;
    }
}
