package dev.slipway.hcl.cases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.hcl.eval.Environment;
import dev.slipway.hcl.eval.Evaluator;
import dev.slipway.hcl.syntax.Operator;
import dev.slipway.hcl.syntax.Parser;
import dev.slipway.hcl.syntax.References;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueFormatter;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compares Slipway with the real OpenTofu. A value and its type must print the same. An error must be an error there
 * too; its words and its place are our own.
 */
@EnabledIfEnvironmentVariable(named = "TOFU_PLUGIN_DIR", matches = ".+")
class OpenTofuComparisonTest {
    @TempDir
    Path directory;

    @Test
    void theWrittenExpressionsAgreeUnlessMarkedAsDifferent() throws IOException, InterruptedException {
        List<LanguageCase> cases = LanguageCase.expressions();
        List<Answer> answers = new Tofu(directory)
                .evaluate(cases.stream().map(LanguageCase::source).toList());

        List<String> surprises = new ArrayList<>();
        for (int i = 0; i < cases.size(); i++) {
            LanguageCase example = cases.get(i);
            Answer ours = Answer.of(example.source(), Fixture.ENVIRONMENT);
            if (ours.agreesWith(answers.get(i)) == example.difference().isPresent()) {
                surprises.add(describe(example.toString(), ours, answers.get(i)));
            }
        }
        assertThat(surprises).isEmpty();
    }

    @Test
    void theGeneratedExpressionsAgree() throws IOException, InterruptedException {
        List<String> sources = Grammar.sample();
        List<Answer> answers = new Tofu(directory).evaluate(sources);
        // The console has a clock and draws random numbers.
        Environment environment = Fixture.ENVIRONMENT
                .withTime(Instant.parse("2030-01-01T00:00:00Z"))
                .withEntropy(new Random(0));

        List<String> disagreements = new ArrayList<>();
        for (int i = 0; i < sources.size(); i++) {
            Answer ours = Answer.of(sources.get(i), environment);
            Answer theirs = answers.get(i);
            if (!ours.agreesWith(theirs) && !differsOnlyUntilTheApply(sources.get(i), ours, theirs)) {
                disagreements.add(describe(sources.get(i), ours, theirs));
            }
        }
        assertThat(disagreements).isEmpty();

        List<String> evaluated = IntStream.range(0, sources.size())
                .filter(i -> answers.get(i) instanceof Answer.Result)
                .mapToObj(sources::get)
                .toList();
        assertThat(evaluated).hasSizeBetween(sources.size() * 3 / 4, sources.size() * 19 / 20);
        assertThat(evaluated.stream()
                        .flatMap(source ->
                                References.functionsIn(
                                        Parser.parseExpression("case", source).orThrow())
                                        .stream())
                        .distinct())
                .containsAll(Evaluator.functionNames());
        for (Operator operator : Operator.values()) {
            assertThat(evaluated).as("%s", operator).anyMatch(source -> source.contains(" " + operator.symbol() + " "));
        }
    }

    @Test
    void theWrittenFilesParseAlikeUnlessMarkedAsDifferent() throws IOException, InterruptedException {
        Tofu tofu = new Tofu(directory);
        for (LanguageCase example : LanguageCase.files()) {
            boolean alike = tofu.parses(example.source()) != example.fails();

            assertThat(alike).as("%s", example).isEqualTo(example.difference().isEmpty());
        }
    }

    /** Slipway may know more in a plan, which PropagationTest checks, and may find an error sooner or later. */
    static boolean differsOnlyUntilTheApply(String source, Answer ours, Answer theirs) {
        if (!source.contains("local.unknown")) {
            return false;
        }
        if (ours instanceof Answer.Result mine && theirs instanceof Answer.Result) {
            return mine.refines(theirs);
        }
        boolean deferred = ours instanceof Answer.Result mine && mine.value().contains(ValueFormatter.UNKNOWN);
        return deferred
                || Stream.of("0", "1")
                        .map(output -> Answer.of(source, Fixture.ENVIRONMENT, Fixture.locals(Value.of(output))))
                        .allMatch(Answer.Failure.class::isInstance);
    }

    private static String describe(String source, Answer ours, Answer theirs) {
        return "%n%s%n  here:  %s%n  there: %s".formatted(source, ours, theirs);
    }
}
