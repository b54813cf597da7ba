package dev.slipway.state.ledger;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.slipway.state.database.Database;
import io.smallrye.mutiny.Uni;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Which run each batch belongs to. That never changes, so the recent ones need no query before their transaction. */
final class BatchRuns {
    private record Placed(String batch, String run) {}

    private static final int REMEMBERED = 20_000;

    private final Database database;
    private final Cache<String, String> runs = Caffeine.newBuilder()
            .maximumSize(REMEMBERED)
            .executor(Runnable::run)
            .build();

    BatchRuns(Database database) {
        this.database = database;
    }

    void remember(BatchRow committed) {
        runs.put(committed.id, committed.run);
    }

    /** The batches of each run. Unknown ones are left out. */
    Uni<Map<String, List<String>>> group(Collection<String> batches) {
        Map<String, String> known = new HashMap<>(runs.getAllPresent(batches));
        List<String> others =
                batches.stream().filter(batch -> !known.containsKey(batch)).toList();
        return find(others).map(found -> {
            for (Placed placed : found) {
                runs.put(placed.batch(), placed.run());
                known.put(placed.batch(), placed.run());
            }
            return known.keySet().stream().collect(Collectors.groupingBy(known::get));
        });
    }

    private Uni<List<Placed>> find(List<String> batches) {
        return batches.isEmpty()
                ? Uni.createFrom().item(List.of())
                : database.read(session -> session.createSelectionQuery(
                                "select id, run from BatchRow where id in :keys", Placed.class)
                        .setParameter("keys", batches)
                        .getResultList());
    }
}
