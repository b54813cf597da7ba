package dev.slipway.hcl.cases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.hcl.eval.Evaluator;
import dev.slipway.hcl.syntax.Parser;
import dev.slipway.hcl.syntax.References;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LanguageCasesTest {
    @ParameterizedTest
    @MethodSource("dev.slipway.hcl.cases.LanguageCase#expressions")
    void evaluates(LanguageCase example) {
        assertThat(Outcomes.ofExpression(example.source())).as("%s", example).isEqualTo(example.expected());
    }

    @ParameterizedTest
    @MethodSource("dev.slipway.hcl.cases.LanguageCase#files")
    void parses(LanguageCase example) {
        assertThat(Outcomes.ofFile(example.source())).as("%s", example).isEqualTo(example.expected());
    }

    @Test
    void windowsLineEndingsChangeNoOutcome() {
        for (LanguageCase example : LanguageCase.expressions()) {
            assertThat(Outcomes.ofExpression(example.source().replace("\n", "\r\n")))
                    .as("%s", example)
                    .isEqualTo(example.expected());
        }
        for (LanguageCase example : LanguageCase.files()) {
            assertThat(Outcomes.ofFile(example.source().replace("\n", "\r\n")))
                    .as("%s", example)
                    .isEqualTo(example.expected());
        }
    }

    @Test
    void everyFunctionHasACaseThatSucceeds() {
        List<String> called = LanguageCase.expressions().stream()
                .filter(example -> !example.fails())
                .map(example -> Parser.parseExpression("case", example.source()).orThrow())
                .flatMap(expression -> References.functionsIn(expression).stream())
                .toList();

        // That one needs a private key, which its own test generates.
        assertThat(Evaluator.functionNames())
                .filteredOn(name -> !called.contains(name))
                .containsExactly("rsadecrypt");
    }
}
