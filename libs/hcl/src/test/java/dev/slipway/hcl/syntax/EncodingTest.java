package dev.slipway.hcl.syntax;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.hcl.diagnostic.Diagnostic;
import java.nio.charset.Charset;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EncodingTest {
    private static final String SOURCE = "a = 1\nb = \"café\"\n";

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aByteOrderMarkChangesNeitherValuesNorPlaces(String charset) {
        ParseResult result = Parser.parseFile("a.tf", ("\uFEFF" + SOURCE).getBytes(Charset.forName(charset)));

        assertThat(result.diagnostics()).isEmpty();
        assertThat(result).isEqualTo(Parser.parseFile("a.tf", SOURCE));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16LE", "UTF-16BE"})
    void namesUtf16WithoutAMark(String charset) {
        assertThat(error(SOURCE.getBytes(Charset.forName(charset))))
                .startsWith("a.tf:1:1: Invalid character encoding; The file looks like UTF-16");
    }

    @Test
    void namesUtf16WithoutAMarkEvenIfItIsAlsoInvalidUtf8() {
        assertThat(error("# é\n".getBytes(UTF_16LE))).contains("looks like UTF-16");
    }

    @Test
    void pointsAtTheFirstByteThatIsNotUtf8() {
        assertThat(error(SOURCE.getBytes(ISO_8859_1)))
                .isEqualTo("a.tf:2:9: Invalid character encoding; The file is not valid UTF-8 here. Save it as UTF-8.");
    }

    @Test
    void refusesAFileThatEndsInsideACharacter() {
        byte[] utf8 = "# é".getBytes(UTF_8);
        byte[] utf16 = "\uFEFF# é".getBytes(UTF_16LE);

        assertThat(error(Arrays.copyOf(utf8, utf8.length - 1))).contains("a.tf:1:3:", "not valid UTF-8");
        assertThat(error(Arrays.copyOf(utf16, utf16.length - 1))).contains("a.tf:1:3:", "not valid UTF-16");
    }

    @Test
    void namesALoneCarriageReturn() {
        assertThat(error("a = 1\rb = 2\r".getBytes(UTF_8))).contains("a.tf:1:6:", "U+000D");
    }

    @Test
    void countsColumnsInCharacters() {
        assertThat(error("a = \"😀é\" x".getBytes(UTF_8))).startsWith("a.tf:1:10:");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\uFEFF", "\r\n", "# no newline", "a = 1", "a = <<EOT\nx\nEOT", "b {}"})
    void acceptsAFileThatIsEmptyOrLacksItsLastNewline(String source) {
        assertThat(Parser.parseFile("a.tf", source.getBytes(UTF_8)).diagnostics())
                .isEmpty();
    }

    private static String error(byte[] content) {
        var errors = Parser.parseFile("a.tf", content).diagnostics();
        assertThat(errors).hasSize(1).allMatch(Diagnostic::isError);
        return errors.getFirst().toString();
    }
}
