package dev.slipway.contracts.work;

import java.util.List;

/** A resource's {@code ignore_changes}. A path is attribute names, map keys and list indexes. */
public record IgnoredChanges(boolean all, List<List<String>> paths) {
    public static final IgnoredChanges NONE = new IgnoredChanges(false, List.of());
}
