package dev.slipway.hcl.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.hcl.cases.Fixture;
import dev.slipway.hcl.eval.Environment;
import dev.slipway.hcl.eval.Evaluator;
import dev.slipway.hcl.eval.Scope;
import dev.slipway.hcl.syntax.Parser;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;

@PropertyDefaults(tries = 500, edgeCases = EdgeCasesMode.NONE)
class ValuePropertiesTest {
    @Provide
    Arbitrary<Value> any() {
        return ValueArbitraries.any();
    }

    @Provide
    Arbitrary<Value> plain() {
        return ValueArbitraries.plain();
    }

    @Provide
    Arbitrary<String> text() {
        return ValueArbitraries.text();
    }

    @Property(seed = "1")
    void theStoredFormKeepsTypesUnknownsAndMarks(@ForAll("any") Value value) {
        Value decoded = ValueCodec.decode(ValueCodec.encode(value));

        assertThat(decoded).isEqualTo(value).hasSameHashCodeAs(value);
        // Equality ignores marks, but the printed form shows each.
        assertThat(decoded.toString()).isEqualTo(value.toString());
    }

    @Property(seed = "2")
    void jsonAndYamlReadBackWhatTheyWrite(@ForAll("plain") Value value) {
        // Normalising the encoded text joins an accent to the letter of an escape before it, in Terraform too.
        Assume.that(!ValueJson.encode(value).contains("\u0301"));

        assertThat(evaluate("jsondecode(jsonencode(value))", value)).isEqualTo(value);
        assertThat(evaluate("yamldecode(yamlencode(value))", value)).isEqualTo(value);
    }

    @Property(seed = "3")
    void quotedTextParsesBackToItself(@ForAll("text") String text) {
        String literal = Text.quote(text).replace("${", "\\u0024{").replace("%{", "\\u0025{");

        assertThat(Fixture.evaluate(literal)).isEqualTo(Value.of(text));
    }

    @Property(seed = "4")
    void aSetIsTheSameInWhateverOrderItIsWritten(@ForAll List<Integer> numbers) {
        Value pairs = evaluate(
                "[for n in value : { n = n % 7, s = tostring(n) }]",
                Value.tuple(numbers.stream().map(number -> Value.of(number)).toList()));

        assertThat(evaluate("toset(concat(reverse(value), value))", pairs)).isEqualTo(evaluate("toset(value)", pairs));
    }

    private static Value evaluate(String source, Value value) {
        return new Evaluator(Environment.pure())
                .evaluate(Parser.parseExpression("test", source).orThrow(), Scope.of(Map.of("value", value)));
    }
}
