package dev.slipway.state.http;

import dev.slipway.contracts.api.Page;
import dev.slipway.contracts.state.RefusedException;
import java.util.List;
import java.util.function.Function;

/** Cuts lists into pages. */
public final class Pages {
    private Pages() {}

    /** How many rows to fetch for a page: one more than it holds, which tells whether any follow. */
    public static int rowsFor(int limit) {
        if (limit < 1) {
            throw new RefusedException(400, "bad_request", "The limit must be at least 1.");
        }
        return limit + 1;
    }

    /** {@code rows} were fetched as {@link #rowsFor} says. */
    public static <R, T> Page<T> of(List<R> rows, int limit, Function<R, T> view, Function<R, Object> cursor) {
        List<T> items = rows.stream().limit(limit).map(view).toList();
        return new Page<>(items, rows.size() > limit ? String.valueOf(cursor.apply(rows.get(limit - 1))) : null);
    }
}
