package dev.slipway.configuration.decoding;

import dev.slipway.configuration.address.Mode;
import dev.slipway.configuration.address.ModulePath;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.syntax.Attribute;
import dev.slipway.hcl.syntax.Block;
import dev.slipway.hcl.syntax.Body;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The names that a module declares, gathered first because a reference may come before its declaration. A resource has
 * the address by which its own module knows it.
 */
final class Declarations {
    final Map<String, Block> variables = new LinkedHashMap<>();
    final Map<String, Attribute> locals = new LinkedHashMap<>();
    final Map<ResourceAddress, Block> resources = new LinkedHashMap<>();
    final Map<String, Block> ephemerals = new LinkedHashMap<>();
    final Map<String, Block> calls = new LinkedHashMap<>();
    final Map<String, Block> outputs = new LinkedHashMap<>();
    final Map<String, Block> checks = new LinkedHashMap<>();

    /** The check block that holds each data source which is in one. */
    final Map<ResourceAddress, String> checkOf = new HashMap<>();

    private final Problems problems;

    Declarations(Problems problems) {
        this.problems = problems;
    }

    static ResourceAddress address(Mode mode, String type, String name) {
        return new ResourceAddress(ModulePath.ROOT, mode, type, name);
    }

    void add(Body file) {
        for (Block block : file.blocks()) {
            switch (block.type()) {
                case "variable" -> named(variables, block);
                case "locals" -> locals(block);
                case "resource" -> resource(Mode.MANAGED, block);
                case "data" -> resource(Mode.DATA, block);
                case "ephemeral" -> ephemeral(block);
                case "module" -> named(calls, block);
                case "output" -> named(outputs, block);
                case "check" -> check(block);
                default -> {}
            }
        }
    }

    int size() {
        return Stream.of(variables, locals, resources, ephemerals, calls, outputs, checks)
                .mapToInt(Map::size)
                .sum();
    }

    private boolean named(Map<String, Block> declared, Block block) {
        return Labels.check(block, problems, "name")
                && declare(block.type(), declared, block.labels().getFirst(), block, Block::headerRange);
    }

    private void locals(Block block) {
        Labels.check(block, problems);
        for (Attribute local : block.body().attributes()) {
            declare("local value", locals, local.name(), local, Attribute::nameRange);
        }
        for (Block nested : block.body().blocks()) {
            problems.error(
                    "Unknown block", "A locals block holds only arguments. Add an equals sign.", nested.typeRange());
        }
    }

    private Optional<ResourceAddress> resource(Mode mode, Block block) {
        if (!Labels.check(block, problems, "type", "name")) {
            return Optional.empty();
        }
        ResourceAddress address =
                address(mode, block.labels().get(0), block.labels().get(1));
        String kind = mode == Mode.DATA ? "data source" : "resource";
        return declare(kind, resources, address, block, Block::headerRange) ? Optional.of(address) : Optional.empty();
    }

    private void ephemeral(Block block) {
        if (Labels.check(block, problems, "type", "name")) {
            declare("ephemeral resource", ephemerals, String.join(".", block.labels()), block, Block::headerRange);
        }
    }

    private void check(Block block) {
        if (named(checks, block)) {
            for (Block data : block.body().blocksOfType("data")) {
                resource(Mode.DATA, data)
                        .ifPresent(
                                address -> checkOf.put(address, block.labels().getFirst()));
            }
        }
    }

    private <K, T> boolean declare(String kind, Map<K, T> declared, K name, T syntax, Function<T, SourceRange> place) {
        T earlier = declared.putIfAbsent(name, syntax);
        if (earlier != null) {
            problems.error(
                    "Duplicate " + kind,
                    "The " + kind + " \"" + name + "\" is already declared at " + place.apply(earlier) + ".",
                    place.apply(syntax));
        }
        return earlier == null;
    }
}
