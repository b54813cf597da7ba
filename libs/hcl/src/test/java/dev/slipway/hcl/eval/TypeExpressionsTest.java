package dev.slipway.hcl.eval;

import static dev.slipway.hcl.cases.Fixture.evaluate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slipway.hcl.syntax.Parser;
import dev.slipway.hcl.value.Conversions;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.ValueJson;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TypeExpressionsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "any",
                "list(string)",
                "map(set(number))",
                "tuple([bool, any])",
                "object({a = string, b = optional(list(number))})"
            })
    void aTypePrintsAsItIsWrittenAndSurvivesStorage(String source) {
        assertThat(type(source)).hasToString(source);
        assertThat(ValueJson.decodeType(ValueJson.encodeType(type(source)))).isEqualTo(type(source));
    }

    @Test
    void defaultsFillAbsentAndNullAttributesAtEveryDepth() {
        Type type = type("list(object({ ssh = optional(object({ port = optional(number, 22) }), {}) }))");

        assertThat(Conversions.convert(
                        evaluate("[{}, { ssh = { port = null } }, { ssh = { port = \"2222\" } }]"), type))
                .hasToString("[{ ssh = { port = 22 } }, { ssh = { port = 22 } }, { ssh = { port = 2222 } }]");
    }

    @Test
    void aMismatchNamesItsPathUnlessThatIsSecret() {
        Type type = type("map(object({ port = number }))");

        assertThatThrownBy(() -> Conversions.convert(evaluate("{ web = { port = \"x\" } }"), type))
                .hasMessage("at [\"web\"].port: a number is required");
        assertThatThrownBy(() -> Conversions.convert(evaluate("sensitive({ web = { port = \"x\" } })"), type))
                .hasMessage("a number is required");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    "string"                              | 1  | without quotes
                    list(strng)                           | 6  | Did you mean "string"?
                    boolean                               | 1  | Did you mean "bool"?
                    set                                   | 1  | needs the type of its contents
                    list(string, number)                  | 1  | takes one argument
                    tuple(string)                         | 7  | takes a list of types
                    list(optional(string))                | 6  | only be the type of an object's attribute
                    object({ a = bool, a = bool })        | 20 | that no other has
                    object({ a = optional(number, "x") }) | 31 | does not fit
                    object({ a = optional(any, var.a) })  | 28 | cannot use variables
                    """)
    void explainsAMistake(String source, int column, String explanation) {
        assertThatThrownBy(() -> type(source))
                .hasMessageStartingWith("type:1:" + column + ":")
                .hasMessageContaining(explanation);
    }

    private static Type type(String source) {
        return TypeExpressions.parse(Parser.parseExpression("type", source).orThrow());
    }
}
