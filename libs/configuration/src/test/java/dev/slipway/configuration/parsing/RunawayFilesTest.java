package dev.slipway.configuration.parsing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.syntax.Allowance;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files that would exhaust the stack or the heap. */
class RunawayFilesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            main.tf      | locals { a =         | [
            main.tf      | locals { a =         | {a=
            main.tf      | locals { a =         | "${
            main.tf      | ''                   | a {
            main.tf.json | ''                   | [
            main.tf.json | {"locals":           | {"a":
            """)
    void deepNestingIsRefused(String name, String start, String level) {
        assertThat(Outline.read(Map.of(name, start + level.repeat(100_000))).diagnostics())
                .filteredOn(Diagnostic::isError)
                .singleElement()
                .asString()
                .contains("nesting depth is 200");
    }

    @Test
    void aTemplateInJsonHasTheSameLimit() {
        String json = "{\"locals\": {\"a\": \"${" + "(".repeat(100_000) + "\"}}";

        assertThat(Outline.read(Map.of("main.tf.json", json)).diagnostics())
                .singleElement()
                .asString()
                .contains("nesting depth is 200");
    }

    @Test
    void labelsDoNotMakeADeeperValueThanBracesCould() {
        String file = "locals {\n  a " + "b ".repeat(100_000) + "{}\n}\n";

        assertThat(Outline.read(Map.of("main.tf", file)).outline()).contains("a[b, b");
    }

    @ParameterizedTest
    @CsvSource({"main.tf, locals { a = [", "main.tf.json, '{\"locals\": {\"a\": ['"})
    void tooManyPartsAreRefused(String name, String start) {
        assertThat(Outline.read(Map.of(name, start + "true,".repeat(Allowance.MAX_PARTS)))
                        .diagnostics())
                .singleElement()
                .asString()
                .contains("limit is 1500000 names and values");
    }
}
