package dev.slipway.executor.plugin;

import dev.slipway.executor.plugin.process.Launch;
import dev.slipway.executor.plugin.protocol.Catalog;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.SequencedMap;

/** The schemas of the plugins that were used last, by the very build that gave them. */
final class Catalogs {
    private static final int KEPT = 16;

    private final SequencedMap<String, Catalog> byIdentity = new LinkedHashMap<>(KEPT, 0.75f, /* accessOrder= */ true);

    synchronized Optional<Catalog> find(Launch launch) {
        return Optional.ofNullable(byIdentity.get(launch.identity()));
    }

    /** Returns the one that is kept, which is an earlier one if there is any. */
    synchronized Catalog keep(Launch launch, Catalog catalog) {
        Catalog kept = byIdentity.computeIfAbsent(launch.identity(), any -> catalog);
        if (byIdentity.size() > KEPT) {
            byIdentity.pollFirstEntry();
        }
        return kept;
    }
}
