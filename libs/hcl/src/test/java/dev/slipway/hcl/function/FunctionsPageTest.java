package dev.slipway.hcl.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.hcl.eval.Evaluator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class FunctionsPageTest {
    @Test
    void theFirstTableListsEveryFunctionAndNoOther() throws IOException {
        String page = Files.readString(Path.of("../../docs/functions.md"));
        int start = page.indexOf("\n|");
        String table = page.substring(start, page.indexOf("\n\n", start));

        assertThat(Pattern.compile("`(\\w+)`").matcher(table).results().map(match -> match.group(1)))
                .containsExactlyInAnyOrderElementsOf(Evaluator.functionNames());
    }
}
