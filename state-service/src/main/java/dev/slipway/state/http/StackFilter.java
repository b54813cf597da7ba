package dev.slipway.state.http;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.hibernate.reactive.mutiny.Mutiny;

/** Keeps a query to the stacks that a caller reaches, so that its pages are full. No pattern stands for every stack. */
public record StackFilter(List<String> patterns) {
    /** To follow another condition. */
    public String condition(String column) {
        return patterns.isEmpty()
                ? ""
                : IntStream.range(0, patterns.size())
                        .mapToObj(index -> column + " like :pattern" + index + " escape '!'")
                        .collect(Collectors.joining(" or ", " and (", ")"));
    }

    /** Makes a query that has the {@link #condition}. */
    public <T> Mutiny.SelectionQuery<T> select(Mutiny.Session session, String query, Class<T> type) {
        Mutiny.SelectionQuery<T> selection = session.createSelectionQuery(query, type);
        for (int index = 0; index < patterns.size(); index++) {
            selection.setParameter(
                    "pattern" + index,
                    patterns.get(index).replaceAll("[!%_]", "!$0").replace('*', '%'));
        }
        return selection;
    }
}
