package dev.slipway.hcl.cases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.hcl.cases.Variations.Site;
import dev.slipway.hcl.value.Conversions;
import dev.slipway.hcl.value.MappingValue;
import dev.slipway.hcl.value.SetValue;
import dev.slipway.hcl.value.Types;
import dev.slipway.hcl.value.Value;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Takes unknown and sensitive values through every construct and function, at each place in each case. */
class PropagationTest {
    static Stream<LanguageCase> successes() {
        return plainCases().filter(example -> !example.fails());
    }

    /** As in Terraform, a loop or a splat takes a set's unknown elements last, wherever they will end up. */
    static Stream<LanguageCase> successesInASettledOrder() {
        return successes().filter(example -> !example.source().matches(".* in toset\\(.*|toset\\(.*\\[\\*].*"));
    }

    static Stream<LanguageCase> failures() {
        return plainCases().filter(LanguageCase::fails);
    }

    private static Stream<LanguageCase> plainCases() {
        return LanguageCase.expressions().stream()
                .filter(example -> Stream.of("sensitive", "secret", "unknown").noneMatch(example.source()::contains))
                .filter(example -> !Variations.of(example).isEmpty());
    }

    @ParameterizedTest
    @MethodSource("successesInASettledOrder")
    void aPlanNeverContradictsTheApply(LanguageCase example) {
        Value applied = Fixture.evaluate(example.source());
        for (Site site : Variations.of(example)) {
            Value typed = Fixture.evaluate(site.unknownOfItsType());
            // An unknown without a type has no say in the type that it shares with its neighbours.
            Value untyped = Fixture.evaluate(site.unknownOfAnyType());

            assertThat(mayBecome(typed, applied))
                    .as("%s gives %s", site.unknownOfItsType(), typed)
                    .isTrue();
            assertThat(mayBecome(untyped, applied) || mayBecome(Conversions.convert(untyped, applied.type()), applied))
                    .as("%s gives %s", site.unknownOfAnyType(), untyped)
                    .isTrue();
        }
    }

    @ParameterizedTest
    @MethodSource("successes")
    void aMarkChangesNoValueAndReachesWhatDependsOnIt(LanguageCase example) {
        Value plain = Fixture.evaluate(example.source());
        for (Site site : Variations.of(example)) {
            Value marked = Fixture.evaluate(site.sensitive());
            boolean dependsOnSite = !Fixture.evaluate(site.unknownOfItsType()).isWhollyKnown();

            assertThat(marked).as(site.sensitive()).isEqualTo(plain);
            // As in Terraform, it is no secret that an expression fails, or that merge() passes over a null.
            boolean exempt = example.source().matches(".*\\b(try|can)\\(.*")
                    || (example.source().startsWith("merge(") && site.part().equals("null"));
            if (dependsOnSite && plain.isWhollyKnown() && !exempt) {
                assertThat(marked.containsSensitive()).as(site.sensitive()).isTrue();
            }
        }
    }

    @ParameterizedTest
    @MethodSource("failures")
    void aMarkHidesNoErrorAndNoErrorQuotesWhatIsMarked(LanguageCase example) {
        for (Site site : Variations.of(example)) {
            String outcome = Outcomes.ofExpression(site.sensitive()).getFirst();

            assertThat(outcome).as(site.sensitive()).startsWith("! ");
            boolean onlyHere = !(site.before() + site.after()).contains(site.part());
            if (site.part().startsWith("\"") && onlyHere) {
                assertThat(outcome).as(site.sensitive()).doesNotContain(site.part());
            }
        }
    }

    private static boolean mayBecome(Value planned, Value applied) {
        if (planned.isWhollyKnown()) {
            return planned.equals(applied);
        }
        if (!planned.isKnown() || planned instanceof SetValue) {
            return Types.containsDynamic(planned.type()) || planned.type().equals(applied.type());
        }
        if (planned.getClass() != applied.getClass()) {
            return false;
        }
        if (planned instanceof MappingValue) {
            return planned.attributes().keySet().equals(applied.attributes().keySet())
                    && planned.attributes().entrySet().stream()
                            .allMatch(entry -> mayBecome(
                                    entry.getValue(), applied.attributes().get(entry.getKey())));
        }
        return planned.elements().size() == applied.elements().size()
                && IntStream.range(0, planned.elements().size())
                        .allMatch(i -> mayBecome(planned.element(i), applied.element(i)));
    }
}
