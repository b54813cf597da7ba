package dev.slipway.hcl.value;

import static dev.slipway.hcl.cases.Fixture.evaluate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ValueTextTest {
    private static final Value SAMPLE = evaluate("""
            {
              id = local.unknown_string, key = local.secret, none = tonumber(null), ports = toset([443, 80])
              script = "a\\nb", "my tags" = tomap({ a = tolist([]) }), pair = [1.5, null]
            }""");

    /** Databases hold this text, so a change to it is a migration. */
    @Test
    void theStoredFormIsFixed() {
        assertThat(ValueCodec.encode(SAMPLE)).isEqualTo("""
                {"id":["u","string"],"key":["!","hunter2"],"my tags":["m",["list","dynamic"],{"a":["l","dynamic"]}],\
                "none":["n","number"],"pair":["t",1.5,null],"ports":["s","number",80,443],"script":"a\\nb"}""");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "[]", "[\"?\"]", "[\"l\"]", "[\"u\",\"text\"]", "[\"!\",hunter2]", "[\"!\",1,2]", "1 2"})
    void damagedStoredTextIsRefusedWithoutBeingQuoted(String text) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ValueCodec.decode(text))
                .withMessageNotContaining("hunter2");
    }

    @Test
    void thePlanFormHidesOnlyWhatIsSensitive() {
        assertThat(ValueFormatter.multiLine(SAMPLE)).isEqualTo("""
                {
                  id = (known after apply)
                  key = (sensitive value)
                  "my tags" = {
                    a = []
                  }
                  none = null
                  pair = [
                    1.5,
                    null,
                  ]
                  ports = [
                    80,
                    443,
                  ]
                  script = <<-EOT
                  a
                  b
                  EOT
                }""");
    }

    @Test
    void controlCharactersNeverReachTheTerminal() {
        assertThat(ValueFormatter.console(Value.of("a\n\u001b[2J"))).isEqualTo("\"a\\n\\u001b[2J\"");
    }
}
