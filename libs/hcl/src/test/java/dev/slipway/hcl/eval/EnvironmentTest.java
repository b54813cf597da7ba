package dev.slipway.hcl.eval;

import static dev.slipway.hcl.cases.Fixture.evaluate;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.hcl.cases.Fixture;
import dev.slipway.hcl.syntax.Parser;
import dev.slipway.hcl.value.Value;
import java.time.Instant;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class EnvironmentTest {
    @Test
    void aMissingFunctionIsNoMistakeInsideTryOrCanUnlessItIsAProviders() {
        String source = "[can(one_a(1)), try([upper(one_b())], 1), one_c(can(1)), can(provider::p::f())]";

        assertThat(Evaluator.unknownFunctions(
                        Parser.parseExpression("case", source).orThrow()))
                .extracting(found -> found.detail().split("\"", -1)[1])
                .containsExactly("one_c", "provider::p::f");
    }

    @Test
    void timesComeFromTheCaller() {
        Environment environment = Environment.pure()
                .withPlanTime(Instant.parse("2030-01-01T00:00:00.5Z"))
                .withTime(Instant.parse("2030-01-02T03:04:05Z"));

        assertThat(evaluate("plantimestamp()", environment)).isEqualTo(Value.of("2030-01-01T00:00:00Z"));
        assertThat(evaluate("timestamp()", environment)).isEqualTo(Value.of("2030-01-02T03:04:05Z"));
    }

    @Test
    void oneSeedGivesOneSeriesOfIdentifiers() {
        Value first = evaluate("[uuid(), uuid()]", Environment.pure().withEntropy(new Random(1)));
        Value again = evaluate("[uuid(), uuid()]", Environment.pure().withEntropy(new Random(1)));

        assertThat(again).isEqualTo(first);
        assertThat(first.element(0)).isNotEqualTo(first.element(1));
        assertThat(first.element(0).asString())
                .matches("[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}");
    }

    @Test
    void reportsASecretAndEachStringMadeFromIt() {
        assertThat(secretsIn("\"login ${upper(\"admin\")} ${base64encode(local.secret)}\""))
                .containsExactlyInAnyOrder("hunter2", "aHVudGVyMg==", "login ADMIN aHVudGVyMg==");
    }

    @Test
    void reportsTheStringsInsideASensitiveCollection() {
        assertThat(secretsIn("jsonencode(sensitive({ token = [\"abc\"] }))")).contains("abc");
        assertThat(secretsIn("[for token in sensitive([\"abc\"]) : upper(token)]"))
                .containsExactlyInAnyOrder("abc", "ABC");
    }

    @Test
    void reportsTheSecretsOfATemplateFileButNotItsOtherVariables() {
        assertThat(secretsIn("templatefile(\"files/outer.tftpl\", { name = local.secret, other = \"public\" })"))
                .contains("hunter2", "HUNTER2")
                .doesNotContain("public");
    }

    private static Set<String> secretsIn(String source) {
        Set<String> secrets = new HashSet<>();
        evaluate(source, Fixture.ENVIRONMENT.withSensitiveStrings(secrets::add));
        return secrets;
    }
}
