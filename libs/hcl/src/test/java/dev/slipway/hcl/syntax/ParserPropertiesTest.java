package dev.slipway.hcl.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.hcl.cases.LanguageCase;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticRenderer;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class ParserPropertiesTest {
    /** A case with a stretch cut out and some tokens put in its place. */
    @Provide
    Arbitrary<String> damaged() {
        List<String> sources = Stream.concat(
                        LanguageCase.files().stream().map(LanguageCase::source),
                        LanguageCase.expressions().stream().map(example -> "b {\n  a = " + example.source() + "\n}\n"))
                .toList();
        Arbitrary<List<String>> tokens = Arbitraries.of(
                        "{", "}", "[", "]", "(", ")", "\"", "\\", "${", "%{", "~}", "<<-A\n", "\nA\n", "/*", "#", "\n",
                        "\r", "=", ",", ".", "...", "*", "::", "?", "for ", "1e", "\u0000", "😀")
                .list()
                .ofMaxSize(3);
        return Combinators.combine(
                        Arbitraries.of(sources),
                        Arbitraries.integers().between(0, 1000),
                        Arbitraries.of(0, 1, 3, 1000),
                        tokens)
                .as((source, place, cut, inserted) -> {
                    int start = place % (source.length() + 1);
                    return source.substring(0, start)
                            + String.join("", inserted)
                            + source.substring(Math.min(source.length(), start + cut));
                });
    }

    @Property(seed = "1", tries = 10_000, edgeCases = EdgeCasesMode.NONE)
    void anyErrorPointsIntoTheTextAndCanBeShown(@ForAll("damaged") String source) {
        DiagnosticRenderer renderer = new DiagnosticRenderer(Map.of("a.tf", source), false);
        List<Diagnostic> errors = Stream.of(
                        Parser.parseFile("a.tf", source).diagnostics(),
                        Parser.parseExpression("a.tf", source).diagnostics(),
                        Parser.parseTemplate("a.tf", source).diagnostics())
                .flatMap(List::stream)
                .toList();

        for (Diagnostic error : errors) {
            assertThat(error.range().end().offset())
                    .isBetween(error.range().start().offset(), source.length());
            assertThat(renderer.render(error))
                    .contains("on a.tf line " + error.range().line(), "^");
        }
    }
}
