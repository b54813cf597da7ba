package dev.slipway.planner.diff;

import com.github.difflib.algorithm.Change;
import com.github.difflib.algorithm.myers.MeyersDiffWithLinearSpace;
import dev.slipway.hcl.value.MappingValue;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Decides which element of a collection became which. */
final class Alignment {
    /** The search can take the square of this. Past it, all between the first and the last change counts as changed. */
    private static final int MOST_SEARCHED = 4000;

    private final List<Value> before;
    private final List<Value> after;
    private final List<Pair> pairs = new ArrayList<>();
    private int from;
    private int to;

    private Alignment(List<Value> before, List<Value> after) {
        this.before = before;
        this.after = after;
    }

    static List<Pair> inOrder(List<Value> before, List<Value> after) {
        return new Alignment(before, after).align();
    }

    /** An element of a set has no identity but its value, so it is never updated. */
    static List<Pair> unordered(List<Value> before, List<Value> after) {
        Set<Value> old = new HashSet<>(before);
        Set<Value> now = new HashSet<>(after);
        List<Pair> pairs = new ArrayList<>();
        before.forEach(element -> pairs.add(new Pair(element, now.contains(element) ? element : null)));
        after.stream().filter(element -> !old.contains(element)).forEach(element -> pairs.add(new Pair(null, element)));
        return pairs;
    }

    private List<Pair> align() {
        while (from < before.size() && to < after.size() && before.get(from).equals(after.get(to))) {
            pairNext();
        }
        int start = from;
        int beforeEnd = before.size();
        int afterEnd = after.size();
        while (beforeEnd > start
                && afterEnd > start
                && before.get(beforeEnd - 1).equals(after.get(afterEnd - 1))) {
            beforeEnd--;
            afterEnd--;
        }
        if (beforeEnd == start || afterEnd == start || beforeEnd + afterEnd - 2 * start > MOST_SEARCHED) {
            replaceUpTo(beforeEnd, afterEnd);
        } else {
            search(start, beforeEnd, afterEnd);
        }
        keepUpTo(before.size());
        return pairs;
    }

    private void search(int start, int beforeEnd, int afterEnd) {
        List<Change> changes = new MeyersDiffWithLinearSpace<Value>()
                .computeDiff(before.subList(start, beforeEnd), after.subList(start, afterEnd), null);
        int removedUpTo = start;
        int addedUpTo = start;
        for (Change change : changes) {
            // Removals and additions that touch are one replacement.
            if (start + change.startOriginal > removedUpTo) {
                replaceUpTo(removedUpTo, addedUpTo);
                keepUpTo(start + change.startOriginal);
            }
            removedUpTo = start + change.endOriginal;
            addedUpTo = start + change.endRevised;
        }
        replaceUpTo(removedUpTo, addedUpTo);
    }

    private void keepUpTo(int beforeEnd) {
        while (from < beforeEnd) {
            pairNext();
        }
    }

    /** An object that takes the place of another is shown as an update of it. */
    private void replaceUpTo(int beforeEnd, int afterEnd) {
        while (from < beforeEnd) {
            if (to < afterEnd && before.get(from) instanceof MappingValue && after.get(to) instanceof MappingValue) {
                pairNext();
            } else {
                pairs.add(new Pair(before.get(from++), null));
            }
        }
        while (to < afterEnd) {
            pairs.add(new Pair(null, after.get(to++)));
        }
    }

    private void pairNext() {
        pairs.add(new Pair(before.get(from++), after.get(to++)));
    }
}
