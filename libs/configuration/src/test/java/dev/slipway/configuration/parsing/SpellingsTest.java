package dev.slipway.configuration.parsing;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.hcl.diagnostic.Diagnostic;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Spellings that must give one tree. It covers the types that need a plugin, which no case can evaluate. */
class SpellingsTest {
    static Stream<Arguments> spellings() throws IOException {
        try (InputStream in = requireNonNull(SpellingsTest.class.getResourceAsStream("/spellings.txt"))) {
            return Stream.of(new String(in.readAllBytes(), StandardCharsets.UTF_8).split("(?m)^=== ", -1))
                    .skip(1)
                    .map(SpellingsTest::spelling);
        }
    }

    private static Arguments spelling(String text) {
        Map<String, String> files = new HashMap<>();
        Stream.of(text.split("(?m)^--- ", -1))
                .skip(1)
                .map(section -> section.split("\n", 2))
                .forEach(section -> files.put(section[0], section[1]));
        String modern = requireNonNull(files.remove("means"));
        return Arguments.of(text.lines().findFirst().orElseThrow(), files, modern);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("spellings")
    void meansWhatTheModernFileMeans(String name, Map<String, String> files, String modern) {
        Outline.Read expected = Outline.read(Map.of("main.tf", modern));
        Outline.Read actual = Outline.read(files);

        assertThat(expected.diagnostics()).isEmpty();
        assertThat(actual.diagnostics()).noneMatch(Diagnostic::isError);
        assertThat(actual.diagnostics().isEmpty()).isNotEqualTo(name.startsWith("0.11"));
        assertThat(actual.outline()).isEqualTo(expected.outline());
    }
}
