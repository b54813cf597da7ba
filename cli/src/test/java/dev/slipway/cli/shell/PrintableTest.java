package dev.slipway.cli.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.Json;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PrintableTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "a\u001b[2J\u001b[Hb",
                "a\u001b[1;31mb\u001b[0m",
                "a\u001b]0;title\u0007b",
                "a\u001b]52;c;eA==\u001b\\b",
                "a\u001bcb",
                "a\u001b(0b",
                "a\u001b[?1049hb",
                "a\b\0\u000e\u009bb",
                "a\u202eb",
                "ab\u001b"
            })
    void dropsWhatWouldCommandATerminal(String raw) {
        assertThat(Printable.line(raw)).isEqualTo("ab");
    }

    @Test
    void keepsTheLastFormOfARedrawnLine() {
        assertThat(Printable.line("10%\r50%\r100%\r")).isEqualTo("100%");
        assertThat(Printable.line("\r")).isEmpty();
    }

    @Test
    void escapesControlCharactersWithoutChangingWhatJsonMeans() {
        String value = "a\u009b2J\u007f\u202e";
        String json = Printable.json(Json.text(value));

        assertThat(json).matches("[ -~]+");
        assertThat(Json.read(json, String.class)).isEqualTo(value);
    }

    @Test
    void cutsWideCharactersByTheirCells() {
        assertThat(Printable.fit("日本語のテキスト", 8)).isEqualTo("日本...");
        assertThat(Printable.fit("🚀🚀🚀", 3)).isEqualTo("🚀");
    }

    @Test
    void anyTextFitsAnyWidthAndHoldsNoControlCharacter() {
        int[] alphabet = "\u001b[];?0m2JP\\\u0007\r\n\t\u009b a日🚀".codePoints().toArray();
        Random random = new Random(1);
        for (int i = 0; i < 5000; i++) {
            int[] picked = random.ints(random.nextInt(30), 0, alphabet.length)
                    .map(index -> alphabet[index])
                    .toArray();
            int cells = random.nextInt(20);

            String shown = Printable.fit(Printable.line(new String(picked, 0, picked.length)), cells);

            assertThat(shown).doesNotContainPattern("[\\p{Cc}\\p{Cs}]");
            assertThat(Printable.width(shown)).isLessThanOrEqualTo(cells);
        }
    }
}
