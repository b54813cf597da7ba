package dev.slipway.contracts.access;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

final class WildcardTest {
    @Test
    void aPatternMeansWhatItsRegularExpressionDoes() {
        Random random = new Random(1);
        for (int round = 0; round < 20_000; round++) {
            String pattern = text(random, "ab.*");
            String text = text(random, "ab.");
            assertThat(Wildcard.matches(pattern, text))
                    .as("%s against %s", pattern, text)
                    .isEqualTo(text.matches(pattern.replace(".", "\\.").replace("*", ".*")));
        }
    }

    private static String text(Random random, String letters) {
        return random.ints(random.nextInt(6), 0, letters.length())
                .mapToObj(index -> letters.substring(index, index + 1))
                .collect(Collectors.joining());
    }
}
