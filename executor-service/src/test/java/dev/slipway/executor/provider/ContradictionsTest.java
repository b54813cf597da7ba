package dev.slipway.executor.provider;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ContradictionsTest {
    private static boolean agree(Value approved, Value planned) {
        return Contradictions.between(Value.object(Map.of("a", approved)), Value.object(Map.of("a", planned)))
                .isEmpty();
    }

    @Test
    void anUnknownValueStandsForAnyAndAKnownOneForItself() {
        Value approved = Value.tuple(List.of(Value.of(1), Value.unknown()));
        assertThat(agree(approved, Value.tuple(List.of(Value.of(1), Value.of("x")))))
                .isTrue();
        assertThat(agree(approved, Value.tuple(List.of(Value.of(2), Value.of("x")))))
                .isFalse();
        assertThat(agree(approved, Value.tuple(List.of(Value.of(1))))).isFalse();
        assertThat(agree(approved, Value.nullValue())).isFalse();
    }

    @Test
    void aSetsUnknownElementsMayMerge() {
        Value approved = Value.set(Type.STRING, List.of(Value.of("a"), Value.unknown(Type.STRING)));
        assertThat(agree(approved, Value.set(Type.STRING, List.of(Value.of("a")))))
                .isTrue();
        assertThat(agree(approved, Value.set(Type.STRING, List.of(Value.of("b"), Value.of("c")))))
                .isFalse();
    }
}
