package dev.slipway.configuration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.configuration.files.MemoryTree;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.io.IOException;
import java.net.URISyntaxException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SyntaxPropertiesTest {
    private static final List<String> TOKENS = List.of(
            "{",
            "}",
            "[",
            "]",
            "(",
            ")",
            "\"",
            "\\",
            "\\u",
            "\\ud800",
            "${",
            "%{",
            "<<A\n",
            "/*",
            "\n",
            "\r",
            "=",
            ",",
            ":",
            ".",
            ".0",
            "0x",
            "1e999999999",
            "null",
            "\"\"",
            "[]",
            "{}",
            "list(",
            "map(",
            "for ",
            "\u0000",
            "😀");

    /** The files of the cases for JSON, overrides and older forms, and generated JSON. */
    private static final List<Map.Entry<String, String>> SAMPLES = samples();

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void theNativeAndJsonFormsAgree(int seed) {
        Random random = new Random(seed);
        for (int round = 0; round < 100; round++) {
            Twins.Twin twin = new Twins(random).file();

            Walk expected = apply("main.tf", twin.hcl());
            Walk actual = apply("main.tf.json", twin.json());

            assertThat(actual.outputs).as(twin.toString()).isNotEmpty().isEqualTo(expected.outputs);
            assertThat(actual.instances).as(twin.toString()).isEqualTo(expected.instances);
            assertThat(actual.provisioners)
                    .as(twin.toString())
                    .usingRecursiveComparison()
                    .ignoringFields("range")
                    .isEqualTo(expected.provisioners);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    @Timeout(120)
    void aDamagedFileGivesOnlyDiagnosticsThatPointIntoIt(int seed) {
        Random random = new Random(seed);
        for (int round = 0; round < 2000; round++) {
            Map.Entry<String, String> sample = SAMPLES.get(random.nextInt(SAMPLES.size()));
            String text = damage(sample.getValue(), random);
            String name = (random.nextInt(4) == 0 ? "override" : "main")
                    + (sample.getKey().endsWith(".json") ? ".tf.json" : ".tf");
            Map<String, String> files = new HashMap<>(
                    Map.of(sample.getKey().endsWith(".json") ? "main.tf.json" : "main.tf", sample.getValue()));
            files.put(name, text);

            Configuration.Loaded loaded = Configuration.load(Walk.workspace(new MemoryTree(files)), Limits.DEFAULT);

            for (Diagnostic found : loaded.diagnostics()) {
                SourceRange range = found.range();
                if (range != null) {
                    assertThat(range.end().offset())
                            .as("%s in %s", found, text)
                            .isBetween(
                                    range.start().offset(),
                                    files.getOrDefault(range.file(), "").length());
                }
            }
        }
    }

    private static String damage(String source, Random random) {
        StringBuilder text = new StringBuilder(source);
        for (int left = 1 + random.nextInt(3); left > 0; left--) {
            int start = random.nextInt(text.length() + 1);
            int cut = List.of(0, 0, 1, 3, 20, 1000).get(random.nextInt(6));
            text.replace(
                    start,
                    Math.min(text.length(), start + cut),
                    random.nextBoolean() ? "" : TOKENS.get(random.nextInt(TOKENS.size())));
        }
        return text.toString();
    }

    private static Walk apply(String name, String text) {
        return Walk.of(Walk.workspace(new MemoryTree(Map.of(name, text))), Map.of(), Walk.APPLYING);
    }

    private static List<Map.Entry<String, String>> samples() {
        Random random = new Random(1);
        try {
            return Stream.concat(
                            Case.all().stream()
                                    .filter(example -> example.name().matches("(JSON|0\\.11|.*override).*"))
                                    .flatMap(example -> example.files().entrySet().stream()),
                            Stream.generate(() -> Map.entry(
                                            "main.tf.json",
                                            new Twins(random).file().json()))
                                    .limit(20))
                    .toList();
        } catch (IOException | URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
