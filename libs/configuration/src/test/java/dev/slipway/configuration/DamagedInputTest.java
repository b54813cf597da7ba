package dev.slipway.configuration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.slipway.configuration.evaluation.Rehearsal;
import dev.slipway.configuration.files.MemoryTree;
import dev.slipway.configuration.files.Workspace;
import dev.slipway.configuration.problems.Problems;
import java.io.IOException;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DamagedInputTest {
    private static final List<String> INSERTIONS = List.of(
            "null",
            "{",
            "}",
            "[",
            "]",
            "\"",
            "\n",
            "self",
            ".",
            "[*]",
            "sensitive(",
            "1e400",
            "-1",
            "${",
            "count.index",
            "\"\"",
            "[]",
            "{}",
            "true");

    /** Whatever is done to a file, the answer is diagnostics that point into it, and never another exception. */
    @Test
    void anEditedCaseIsAcceptedOrDiagnosed() throws IOException, URISyntaxException {
        Random random = new Random(1);
        for (Case example : Case.all()) {
            List<String> names = List.copyOf(example.files().keySet());
            for (int round = 0; round < Integer.getInteger("rounds", 20) && !names.isEmpty(); round++) {
                Map<String, String> files = example.files();
                files.computeIfPresent(names.get(random.nextInt(names.size())), (name, text) -> edit(text, random));
                assertThatCode(() -> check(files)).as("%s", files).doesNotThrowAnyException();
            }
        }
    }

    private static void check(Map<String, String> files) {
        Workspace workspace = Walk.workspace(new MemoryTree(files));
        Rehearsal.Result result = Rehearsal.beforeRun(workspace, Limits.DEFAULT, Map.of(), Walk.PLANNED);
        assertThat(result.diagnostics())
                .allSatisfy(found -> assertThat(found.range() == null
                                || files.containsKey(workspace.bundlePath(
                                        "./" + found.range().file())))
                        .isTrue());
        if (!result.hasErrors()) {
            new Problems().attempt(() -> Walk.of(workspace, Map.of(), Walk.APPLYING));
        }
    }

    /** Replaces the rest of an argument's line, or a few characters anywhere. */
    private static String edit(String text, Random random) {
        String insertion = INSERTIONS.get(random.nextInt(INSERTIONS.size()));
        int start = random.nextInt(text.length());
        int equals = text.indexOf(" = ", start);
        if (equals >= 0 && random.nextBoolean()) {
            int end = text.indexOf('\n', equals);
            return text.substring(0, equals + 3)
                    + insertion
                    + text.substring(text.startsWith(" }", end - 2) ? end - 2 : end);
        }
        return text.substring(0, start)
                + insertion
                + text.substring(Math.min(text.length(), start + random.nextInt(4)));
    }
}
