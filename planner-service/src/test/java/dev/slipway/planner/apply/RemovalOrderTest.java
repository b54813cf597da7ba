package dev.slipway.planner.apply;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class RemovalOrderTest {
    @Test
    void dependantsGoFirstAndWhatStaysIsNoObstacle() {
        assertThat(RemovalOrder.of(
                        new TreeMap<>(Map.of("a", Set.of("stays"), "b", Set.of("a"), "c", Set.of("a", "b")))))
                .containsExactly("c", "b", "a");
    }

    @Test
    void aCycleInTheStateDoesNotStopRemoval() {
        assertThat(RemovalOrder.of(new TreeMap<>(Map.of("a", Set.of("b"), "b", Set.of("a"), "c", Set.of("b")))))
                .containsExactly("c", "a", "b");
    }
}
