package dev.slipway.contracts.planning;

import dev.slipway.contracts.WireName;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far an object's provisioners have got, for a resume to go on from.
 *
 * @param teardown they are the destroy-time ones
 * @param bundle held the files that they named
 * @param unfinished the run that made the object ended before it was ready, so the next apply goes on unasked
 */
public record Provisioning(boolean teardown, String bundle, List<Entry> entries, boolean unfinished) {
    public static final Provisioning NOT_BEGUN = new Provisioning(false, "", List.of());
    public static final Provisioning UNFINISHED = new Provisioning(false, "", List.of(), true);

    public Provisioning(boolean teardown, String bundle, List<Entry> entries) {
        this(teardown, bundle, entries, false);
    }

    /** One provisioner, with the {@code host} and {@code digest} of its {@link Provisioners.Step}. */
    public record Entry(String type, @Nullable String host, String digest, Progress progress) {}

    public enum Progress implements WireName {
        /** It has not run, or it failed or was cancelled. */
        OPEN,
        /** It succeeded, or failed with {@code on_failure = continue}. */
        FINISHED,
        INTERRUPTED
    }

    /** Takes what became of each open entry, in order. */
    public Provisioning after(List<Progress> outcomes) {
        Iterator<Progress> next = outcomes.iterator();
        List<Entry> updated = new ArrayList<>();
        for (Entry entry : entries) {
            updated.add(
                    entry.progress() == Progress.OPEN
                            ? new Entry(entry.type(), entry.host(), entry.digest(), next.next())
                            : entry);
        }
        return new Provisioning(teardown, bundle, updated);
    }
}
