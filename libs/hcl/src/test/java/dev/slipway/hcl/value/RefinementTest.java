package dev.slipway.hcl.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.hcl.cases.Fixture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RefinementTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "local.unknown_string",
                "upper(local.unknown_string)",
                "sensitive(\"id-${local.unknown_string}\")",
                "local.unknown_bool ? -1.5 : 2",
                "length(local.unknown_list)",
                "local.unknown_bool ? tolist([1]) : tolist([1, 2])",
                "-1 / 0"
            })
    void theStoredFormKeepsWhatIsCertain(String source) {
        Value value = Fixture.evaluate(source);

        Value stored = ValueCodec.decode(ValueCodec.encode(value));

        assertThat(stored).isEqualTo(value);
        assertThat(Refinement.of(stored)).isEqualTo(Refinement.of(value));
    }

    @Test
    void aPlainUnknownKeepsItsShortForm() {
        assertThat(ValueCodec.encode(Value.unknown(Type.STRING))).isEqualTo("[\"u\",\"string\"]");
    }
}
