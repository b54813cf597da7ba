package dev.slipway.executor.provider;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.contracts.work.IgnoredChanges;
import dev.slipway.contracts.work.IgnoredChanges.Step;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** One line of {@code plans.txt}, which describes the columns. */
record PlanCase(int line, String action, String type, String before, String after, String ignore, String between) {
    private static final Pattern STEP = Pattern.compile("\\[\"(\\w+)\"]|\\[(\\d+)]|(\\w+)");

    static List<PlanCase> all() throws IOException {
        try (InputStream file = PlanCase.class.getResourceAsStream("/plans.txt")) {
            List<String> lines = new String(file.readAllBytes(), UTF_8).lines().toList();
            return IntStream.range(0, lines.size())
                    .filter(index -> lines.get(index).matches("[a-z].*"))
                    .mapToObj(index -> {
                        String[] cells = (lines.get(index) + "||").split(" *\\| *", -1);
                        return new PlanCase(index + 1, cells[0], cells[1], cells[2], cells[3], cells[4], cells[5]);
                    })
                    .toList();
        }
    }

    String address() {
        return type + ".line" + line;
    }

    String block(String arguments) {
        return "resource \"%s\" \"line%d\" {\n%s\nlifecycle { ignore_changes = %s }\n}\n"
                .formatted(
                        type, line, arguments.replace(';', '\n'), ignore.equals("all") ? ignore : "[" + ignore + "]");
    }

    IgnoredChanges ignored() {
        if (ignore.isEmpty() || ignore.equals("all")) {
            return new IgnoredChanges(!ignore.isEmpty(), List.of());
        }
        return new IgnoredChanges(
                false, Arrays.stream(ignore.split(",")).map(PlanCase::path).toList());
    }

    private static List<Step> path(String text) {
        return STEP.matcher(text)
                .results()
                .map(step -> {
                    if (step.group(1) != null) {
                        return Step.key(step.group(1));
                    }
                    return step.group(2) == null
                            ? Step.attribute(step.group(3))
                            : Step.index(Integer.parseInt(step.group(2)));
                })
                .toList();
    }
}
