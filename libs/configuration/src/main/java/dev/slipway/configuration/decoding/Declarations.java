package dev.slipway.configuration.decoding;

import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.syntax.Attribute;
import dev.slipway.hcl.syntax.Block;
import dev.slipway.hcl.syntax.Body;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/** The names that a module declares, gathered first because a reference may come before its declaration. */
final class Declarations {
    final Map<String, Block> variables = new LinkedHashMap<>();
    final Map<String, Attribute> locals = new LinkedHashMap<>();
    final Map<ResourceAddress, Block> resources = new LinkedHashMap<>();
    final Map<String, Block> outputs = new LinkedHashMap<>();

    private final Problems problems;

    Declarations(Problems problems) {
        this.problems = problems;
    }

    void add(Body file) {
        for (Block block : file.blocksOfType("variable")) {
            if (Labels.check(block, problems, "name")) {
                declare("variable", variables, block.labels().getFirst(), block, Block::headerRange);
            }
        }
        for (Block block : file.blocksOfType("locals")) {
            Labels.check(block, problems);
            for (Attribute local : block.body().attributes()) {
                declare("local value", locals, local.name(), local, Attribute::nameRange);
            }
            for (Block nested : block.body().blocks()) {
                problems.error(
                        "Unknown block",
                        "A locals block holds only arguments. Add an equals sign.",
                        nested.typeRange());
            }
        }
        for (Block block : file.blocksOfType("resource")) {
            if (Labels.check(block, problems, "type", "name")) {
                ResourceAddress address = new ResourceAddress(
                        block.labels().get(0), block.labels().get(1));
                declare("resource", resources, address, block, Block::headerRange);
            }
        }
        for (Block block : file.blocksOfType("output")) {
            if (Labels.check(block, problems, "name")) {
                declare("output", outputs, block.labels().getFirst(), block, Block::headerRange);
            }
        }
    }

    private <K, T> void declare(String kind, Map<K, T> declared, K name, T syntax, Function<T, SourceRange> place) {
        T earlier = declared.putIfAbsent(name, syntax);
        if (earlier != null) {
            problems.error(
                    "Duplicate " + kind,
                    "The " + kind + " \"" + name + "\" is already declared at " + place.apply(earlier) + ".",
                    place.apply(syntax));
        }
    }
}
