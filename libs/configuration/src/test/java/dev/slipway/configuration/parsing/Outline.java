package dev.slipway.configuration.parsing;

import dev.slipway.configuration.Limits;
import dev.slipway.configuration.files.MemoryTree;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.shapes.Shapes;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.syntax.Block;
import dev.slipway.hcl.syntax.Body;
import dev.slipway.hcl.syntax.Expression;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes bodies out without their places, so that two spellings of one configuration can be compared. */
final class Outline {
    private Outline() {}

    record Read(String outline, List<Diagnostic> diagnostics) {}

    static Read read(Map<String, String> files) {
        Problems problems = new Problems();
        ParsedFiles parsed = ParsedFiles.read(new MemoryTree(files), "", Limits.DEFAULT, Shapes.FILE, false, problems);
        return new Read(parsed.bodies().stream().map(Outline::of).collect(Collectors.joining()), problems.toList());
    }

    /** Only the order of blocks of one type has a meaning. */
    private static String of(Body body) {
        return Stream.concat(
                        body.attributes().stream()
                                .map(attribute -> attribute.name() + " = " + of(attribute.expression()) + "\n")
                                .sorted(),
                        body.blocks().stream()
                                .sorted(Comparator.comparing(Block::type))
                                .map(block -> block.type() + block.labels() + " {\n" + of(block.body()) + "}\n"))
                .collect(Collectors.joining());
    }

    private static String of(Expression expression) {
        return expression.toString().replaceAll(", (range|nameRange)=[\\w.]+:\\d+:\\d+", "");
    }
}
