package dev.slipway.executor.plugin.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.google.protobuf.ByteString;
import dev.slipway.hcl.value.Numbers;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueJson;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

final class PackingTest {
    private static Value unwrap(String hex, Type type) {
        return Packing.unwrap(
                new Message().with(1, ByteString.copyFrom(HexFormat.of().parseHex(hex))), type);
    }

    static Stream<Value> values() {
        Value later = Value.unknown(Type.STRING);
        return Stream.of(
                Value.of("é\u0000😀"),
                Value.of(Long.MIN_VALUE),
                Value.of(new BigDecimal("9223372036854775808")),
                Value.of(new BigDecimal("0.1000000000000000000000000001")),
                Value.of(Numbers.infinity(-1)),
                Value.nullValue(),
                Value.unknown(),
                Value.nullOf(Type.list(Type.BOOL)),
                Value.set(Type.STRING, List.of(later, later, Value.of("a"))),
                Value.map(Type.NUMBER, Map.of()),
                Value.tuple(List.of(Value.nullValue(), later, Value.object(Map.of("a", Value.of(true))))));
    }

    @ParameterizedTest
    @MethodSource("values")
    void aValueComesBackUnderItsOwnTypeAndUnderAny(Value value) {
        for (Type type : List.of(value.type(), Type.DYNAMIC)) {
            assertThat(Packing.unwrap(Message.parse(Packing.wrap(value, type).encode()), type))
                    .isEqualTo(value);
        }
    }

    @Test
    void otherFormsAreRead() {
        assertThat(unwrap("cb3fb999999999999a", Type.NUMBER)).isEqualTo(Value.of(new BigDecimal("0.1")));
        assertThat(unwrap("cfffffffffffffffff", Type.NUMBER).asNumber()).isEqualTo("18446744073709551615");
        assertThat(unwrap("c7030c8101c2", Type.STRING)).isEqualTo(Value.unknown(Type.STRING));
        assertThat(Packing.unwrap(new Message().with(2, "[\"a\"]"), Type.list(Type.STRING)))
                .isEqualTo(Value.listOfStrings(List.of("a")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            c3           | "string"
            a161         | "number"
            cb7ff8000000000000 | "number"
            a5           | "string"
            dd7fffffff   | ["list","bool"]
            81a162c3     | ["object",{"a":"bool"}]
            91c3         | ["tuple",[]]
            91c3         | "dynamic"
            """)
    void whatDoesNotFitIsRefused(String hex, String type) {
        assertThatIllegalArgumentException().isThrownBy(() -> unwrap(hex, ValueJson.decodeType(type)));
    }
}
