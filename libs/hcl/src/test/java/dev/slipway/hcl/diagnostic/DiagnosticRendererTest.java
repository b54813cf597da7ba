package dev.slipway.hcl.diagnostic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.hcl.syntax.Parser;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DiagnosticRendererTest {
    @Test
    void marksThePlaceInItsLine() {
        String source = "\uFEFFa = 1\r\n\tb = 1 oops\r\n";

        assertThat(render(source, Map.of("a.tf", source))).isEqualTo("""
                Error: Missing newline after argument

                  on a.tf line 2:
                   2:  b = 1 oops
                             ^^^^

                Expected the end of the line.
                """);
    }

    @Test
    void showsOnlyTheNeighbourhoodOfALongLine() {
        String source = "a = [" + "1, ".repeat(10_000) + "@" + ", 1".repeat(10_000) + "]";

        var lines = render(source, Map.of("a.tf", source)).lines().toList();

        assertThat(lines.get(3)).startsWith("   1: ...").endsWith("...").hasSizeLessThan(200);
        assertThat(lines.get(4).indexOf('^')).isEqualTo(lines.get(3).indexOf('@'));
    }

    @Test
    void quotesNothingFromAFileThatIsWithheld() {
        assertThat(render("password = correct horse", Map.of()))
                .contains("on a.tf line 1")
                .doesNotContain("correct", "horse");
    }

    private static String render(String source, Map<String, String> shown) {
        return new DiagnosticRenderer(shown, false)
                .render(Parser.parseFile("a.tf", source).diagnostics());
    }
}
