package dev.slipway.hcl.cases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.hcl.cases.Variations.Site;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.eval.Scope;
import dev.slipway.hcl.value.Conversions;
import dev.slipway.hcl.value.MappingValue;
import dev.slipway.hcl.value.Refinement;
import dev.slipway.hcl.value.SetValue;
import dev.slipway.hcl.value.Types;
import dev.slipway.hcl.value.Value;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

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

    /** A case with "missing" in it rests on the shape of a part that fails, which any wrapper would hide. */
    private static Stream<LanguageCase> plainCases() {
        return LanguageCase.expressions().stream()
                .filter(example ->
                        Stream.of("sensitive", "secret", "unknown", ".missing").noneMatch(example.source()::contains))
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

            assertThat(mayBecome(typed, applied, true))
                    .as("%s gives %s", site.unknownOfItsType(), typed)
                    .isTrue();
            assertThat(mayBecome(untyped, applied, false)
                            || mayBecome(Conversions.convert(untyped, applied.type()), applied, false))
                    .as("%s gives %s", site.unknownOfAnyType(), untyped)
                    .isTrue();
        }
    }

    /** These two outputs convert to a string, a number and a bool alike. */
    @ParameterizedTest
    @ValueSource(strings = {"0", "1"})
    void noPlanOfAGeneratedExpressionContradictsTheApply(String output) {
        Scope later = Fixture.locals(Value.of(output));
        int compared = 0;
        for (String source : Grammar.sample()) {
            // An unknown without a type is left out, for the reason above.
            if (!source.contains("local.unknown_") || source.matches("(?s).*local\\.unknown\\b.*")) {
                continue;
            }
            Optional<Value> planned = attempt(source, Fixture.SCOPE);
            Optional<Value> applied = attempt(source, later);
            if (planned.isPresent() && applied.isPresent()) {
                compared++;
                assertThat(mayBecome(planned.get(), applied.get(), true))
                        .as("%s gives %s, and then %s", source, planned.get(), applied.get())
                        .isTrue();
            }
        }
        assertThat(compared).isGreaterThan(100);
    }

    private static Optional<Value> attempt(String source, Scope scope) {
        try {
            return Optional.of(Fixture.evaluate(source, Fixture.ENVIRONMENT, scope));
        } catch (DiagnosticException e) {
            return Optional.empty();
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

    private static boolean mayBecome(Value planned, Value applied, boolean checkRefinements) {
        if (planned.isWhollyKnown()) {
            return planned.equals(applied);
        }
        if (!planned.isKnown() || planned instanceof SetValue) {
            return (Types.containsDynamic(planned.type()) || planned.type().equals(applied.type()))
                    && (!checkRefinements
                            || !applied.isKnown()
                            || Refinement.of(planned).admits(applied));
        }
        if (planned.getClass() != applied.getClass()) {
            return false;
        }
        if (planned instanceof MappingValue) {
            return planned.attributes().keySet().equals(applied.attributes().keySet())
                    && planned.attributes().entrySet().stream()
                            .allMatch(entry -> mayBecome(
                                    entry.getValue(), applied.attributes().get(entry.getKey()), checkRefinements));
        }
        return planned.elements().size() == applied.elements().size()
                && IntStream.range(0, planned.elements().size())
                        .allMatch(i -> mayBecome(planned.element(i), applied.element(i), checkRefinements));
    }
}
