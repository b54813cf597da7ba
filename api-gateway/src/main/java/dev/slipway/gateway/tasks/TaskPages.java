package dev.slipway.gateway.tasks;

import dev.slipway.contracts.api.Page;
import dev.slipway.gateway.http.Parameters;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Pages the lists of tasks by name. With no {@code limit} a list is whole, as Consul-Terraform-Sync's clients expect. */
final class TaskPages {
    private TaskPages() {}

    static <T> Page<T> of(
            Collection<T> all, Function<T, String> name, @Nullable String cursor, @Nullable String limit) {
        int most = limit == null ? Integer.MAX_VALUE : Parameters.limit(limit);
        List<T> rest = all.stream()
                .filter(task -> cursor == null || name.apply(task).compareTo(cursor) > 0)
                .sorted(Comparator.comparing(name))
                .toList();
        return rest.size() > most
                ? new Page<>(rest.subList(0, most), name.apply(rest.get(most - 1)))
                : new Page<>(rest, null);
    }
}
