package dev.slipway.hcl.syntax;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.hcl.eval.Evaluator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReferencesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    a.b[0]["c"].d                                 | a.b[0]["c"].d
                    a.b[count.index].c                            | a.b count.index
                    a.b[*].c[d]                                   | a.b d
                    { key = a, (b) = -c }                         | a b c
                    a ? f(b...) : !c == d                         | a b c d
                    { for k, x in x.all : k => x.id if y }        | x.all y
                    "%{ for x in a }${x}${b}%{ endfor }${x}"      | a b x
                    convert(a, list(object({ port = number })))   | a
                    """)
    void findsTheFreeVariables(String source, String references) {
        assertThat(References.in(parse(source)).stream()
                        .map(Reference::toString)
                        .collect(joining(" ")))
                .isEqualTo(references);
    }

    @Test
    void findsAnUnknownFunctionInABranchThatIsNotTaken() {
        assertThat(Evaluator.unknownFunctions(parse("true ? convert([], list(string)) : abs(uper(1))")))
                .singleElement()
                .asString()
                .isEqualTo(
                        "a.tf:1:40: Call to unknown function; There is no function named \"uper\". Did you mean \"upper\"?");
    }

    private static Expression parse(String source) {
        return Parser.parseExpression("a.tf", source).orThrow();
    }
}
