package dev.slipway.configuration.legacy;

import dev.slipway.configuration.shapes.Shape;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.syntax.Attribute;
import dev.slipway.hcl.syntax.Block;
import dev.slipway.hcl.syntax.Body;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.syntax.Parser;
import dev.slipway.hcl.syntax.RepeatedArguments;
import dev.slipway.hcl.value.StringValue;
import dev.slipway.hcl.value.Text;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Terraform 0.11 made no difference between a block and an argument that holds a map. This restores it. */
final class BlockForms {
    private final Findings findings;

    BlockForms(Findings findings) {
        this.findings = findings;
    }

    Body modernize(Body body, Shape shape) {
        Map<String, Attribute> attributes = new LinkedHashMap<>();
        List<Block> written = new ArrayList<>(body.blocks());
        for (Attribute attribute : body.attributes()) {
            List<Block> meant = blocksIn(attribute, shape);
            if (meant.isEmpty()) {
                attributes.put(
                        attribute.name(), shape.takesMap().test(attribute.name()) ? merged(attribute) : attribute);
            } else {
                findings.add(
                        OlderForm.BLOCK_AS_ARGUMENT,
                        attribute.nameRange(),
                        "Write " + attribute.name() + " { ... }, without the equals sign.");
                written.addAll(meant);
            }
        }
        written.sort(Comparator.comparingInt(block -> block.range().start().offset()));
        List<Block> blocks = new ArrayList<>();
        Map<String, List<Block>> maps = new LinkedHashMap<>();
        for (Block block : written) {
            if (isMap(block, shape) && !attributes.containsKey(block.type())) {
                maps.computeIfAbsent(block.type(), name -> new ArrayList<>()).add(block);
            } else {
                for (Block whole : withLabels(block, shape)) {
                    blocks.add(shape.of(whole)
                            .map(inner -> whole.withBody(modernize(whole.body(), inner)))
                            .orElse(whole));
                }
            }
        }
        maps.forEach((name, parts) -> attributes.put(name, asArgument(parts)));
        return new Body(List.copyOf(attributes.values()), blocks, body.range());
    }

    private static boolean isMap(Block block, Shape shape) {
        return !shape.children().containsKey(block.type())
                && shape.takesMap().test(block.type())
                && depth(block) <= Parser.DEFAULT_MAX_DEPTH;
    }

    /** Labels did not count as nesting in the parser, but they will in the value. */
    private static int depth(Block block) {
        int inner = 0;
        for (Block nested : block.body().blocks()) {
            inner = Math.max(inner, depth(nested));
        }
        return 1 + block.labels().size() + inner;
    }

    /** A map that was set several times is one map. */
    private static Attribute merged(Attribute attribute) {
        if (!(attribute.expression() instanceof Expression.TupleConstructor list)
                || !RepeatedArguments.areObjects(list)) {
            return attribute;
        }
        List<Expression.Item> items = list.elements().stream()
                .flatMap(part -> ((Expression.ObjectConstructor) part).items().stream())
                .toList();
        return attribute.withExpression(new Expression.ObjectConstructor(items, list.range()));
    }

    /** Several blocks of one name make one map. */
    private Attribute asArgument(List<Block> parts) {
        List<Expression.Item> items = new ArrayList<>();
        for (Block part : parts) {
            findings.add(
                    OlderForm.MAP_AS_BLOCK,
                    part.typeRange(),
                    "Write " + part.type() + " = { ... }, with an equals sign.");
            items.addAll(object(part).items());
        }
        Block first = parts.getFirst();
        Expression map = new Expression.ObjectConstructor(
                List.copyOf(items), first.body().range());
        return new Attribute(first.type(), map, first.range(), first.typeRange());
    }

    /** Each label is the key of one more object. */
    private static Expression.ObjectConstructor object(Block block) {
        SourceRange range = block.body().range();
        List<Expression.Item> items = new ArrayList<>();
        block.body()
                .attributes()
                .forEach(entry ->
                        items.add(new Expression.Item(key(entry.name(), entry.nameRange()), entry.expression())));
        Map<String, List<Expression.Item>> nested = new LinkedHashMap<>();
        for (Block inner : block.body().blocks()) {
            nested.computeIfAbsent(inner.type(), name -> new ArrayList<>())
                    .add(new Expression.Item(key(inner.type(), inner.typeRange()), object(inner)));
        }
        nested.values().forEach(sameKey -> items.add(Expression.Item.ofBlocks(sameKey)));
        Expression.ObjectConstructor object = new Expression.ObjectConstructor(List.copyOf(items), range);
        for (int index = block.labels().size() - 1; index >= 0; index--) {
            Expression key = new Expression.Literal(
                    Value.of(block.labels().get(index)), block.labelRanges().get(index));
            object = new Expression.ObjectConstructor(List.of(new Expression.Item(key, object)), range);
        }
        return object;
    }

    private static Expression key(String name, SourceRange range) {
        return name.contains("${") ? Snippets.template(name, range) : new Expression.Literal(Value.of(name), range);
    }

    /** The blocks that {@code connection = { ... }} or a list of such objects stands for, or none. */
    private static List<Block> blocksIn(Attribute attribute, Shape shape) {
        Shape.Child child = shape.children().get(attribute.name());
        if (child == null || Dialect.LATER_BLOCKS.contains(attribute.name())) {
            return List.of();
        }
        List<Block> blocks = new ArrayList<>();
        Block header = new Block(
                attribute.name(),
                List.of(),
                Body.empty(attribute.range()),
                attribute.range(),
                attribute.nameRange(),
                List.of());
        return collect(header, child.labels(), attribute.expression(), blocks) ? blocks : List.of();
    }

    private static boolean collect(Block header, int labels, Expression content, List<Block> blocks) {
        if (content instanceof Expression.TupleConstructor list) {
            return list.elements().stream().allMatch(element -> collect(header, labels, element, blocks));
        }
        if (!(content instanceof Expression.ObjectConstructor object)) {
            return false;
        }
        Map<String, Attribute> entries = new LinkedHashMap<>();
        for (Expression.Item item : object.items()) {
            if (!(item.key() instanceof Expression.Literal(StringValue key, SourceRange range))) {
                return false;
            }
            if (header.labels().size() < labels) {
                if (!collect(labelled(header, key.value(), range), labels, item.value(), blocks)) {
                    return false;
                }
            } else if (entries.put(
                            key.value(),
                            new Attribute(
                                    key.value(),
                                    item.value(),
                                    range.to(item.value().range()),
                                    range))
                    != null) {
                return false;
            }
        }
        if (header.labels().size() == labels) {
            blocks.add(header.withBody(new Body(List.copyOf(entries.values()), List.of(), object.range())));
        }
        return true;
    }

    /** The blocks that {@code resource "type" { "name" { ... } }} stands for, or else the block itself. */
    private List<Block> withLabels(Block block, Shape shape) {
        Shape.Child child = shape.children().get(block.type());
        List<Block> whole = new ArrayList<>();
        if (child == null || block.labels().size() >= child.labels() || !unfold(block, child.labels(), whole)) {
            return List.of(block);
        }
        String labels = whole.getFirst().labels().stream().map(Text::quote).collect(Collectors.joining(" "));
        findings.add(OlderForm.NESTED_LABELS, block.typeRange(), "Write " + block.type() + " " + labels + " { ... }.");
        return whole;
    }

    private static boolean unfold(Block block, int labels, List<Block> whole) {
        if (block.labels().size() >= labels) {
            whole.add(block);
            return block.labels().size() == labels;
        }
        // An inner name without quotes is more likely the content of a block whose label was forgotten.
        return block.body().attributes().isEmpty()
                && !block.body().blocks().isEmpty()
                && block.body().blocks().stream()
                        .allMatch(inner -> isQuoted(inner) && unfold(joined(block, inner), labels, whole));
    }

    private static boolean isQuoted(Block block) {
        return block.typeRange().end().offset() - block.typeRange().start().offset()
                > block.type().length();
    }

    private static Block joined(Block outer, Block inner) {
        Block joined = labelled(outer, inner.type(), inner.typeRange());
        for (int index = 0; index < Math.min(inner.labels().size(), 2); index++) {
            joined = labelled(
                    joined, inner.labels().get(index), inner.labelRanges().get(index));
        }
        return joined.withBody(inner.body());
    }

    private static Block labelled(Block block, String label, SourceRange range) {
        return new Block(
                block.type(),
                Stream.concat(block.labels().stream(), Stream.of(label)).toList(),
                block.body(),
                block.range(),
                block.typeRange(),
                Stream.concat(block.labelRanges().stream(), Stream.of(range)).toList());
    }
}
