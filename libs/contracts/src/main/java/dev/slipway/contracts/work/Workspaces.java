package dev.slipway.contracts.work;

import java.util.List;
import java.util.Set;

/** What an executor and the state service tell each other about the copies of bundles in which runs do local work. */
public final class Workspaces {
    private Workspaces() {}

    /** The runs that have a workspace on an executor. */
    public record Held(String executor, Set<String> runs) {}

    /** Those of the runs that are still active, and their batches that wait for this very executor. */
    public record Needed(Set<String> runs, List<String> batches) {}
}
