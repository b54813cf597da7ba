package dev.slipway.configuration.shapes;

import dev.slipway.hcl.json.BodyShape;
import dev.slipway.hcl.json.Reading;
import dev.slipway.hcl.syntax.Block;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The outline of one kind of block. It checks nothing: a name that it does not know is left for the decoder to report.
 *
 * @param readings the arguments whose JSON strings are not read like the {@code others}
 * @param takesMap the arguments that an older file may write as a block
 * @param open whether there may be more types of block, which only a plugin knows
 */
public record Shape(
        Map<String, Child> children,
        Map<String, Reading> readings,
        Reading others,
        Predicate<String> takesMap,
        boolean open)
        implements BodyShape {
    /** Arguments that are templates, and no blocks. */
    static final Shape PLAIN = new Shape(Map.of(), Map.of(), Reading.TEMPLATE, name -> false, false);

    /** A type of nested block: how many labels it has, and its shape, given those labels. */
    public record Child(int labels, Function<List<String>, Shape> shape) {}

    /** The shape of a block inside this one, if it is known and has the right number of labels. */
    public Optional<Shape> of(Block block) {
        return Optional.ofNullable(children.get(block.type()))
                .filter(child -> child.labels() == block.labels().size())
                .map(child -> child.shape().apply(block.labels()));
    }

    @Override
    public Optional<Nested> block(String name) {
        return Optional.ofNullable(children.get(name)).map(child -> new Nested(child.labels(), child.shape()::apply));
    }

    @Override
    public Reading reading(String argument) {
        return readings.getOrDefault(argument, others);
    }

    /** A provider requirement is literal, apart from the one property that holds references. */
    @Override
    public Optional<Reading> readingOfProperty(String name) {
        return Optional.ofNullable(readings.get(name)).filter(any -> name.equals(Shapes.ALIASES));
    }

    @Override
    public Optional<Nested> unknownBlock() {
        return open ? Optional.of(new Nested(0, labels -> Shapes.unknown())) : Optional.empty();
    }

    Shape with(String type, Shape shape) {
        return with(type, 0, labels -> shape);
    }

    Shape with(String type, int labels, Function<List<String>, Shape> shape) {
        Map<String, Child> more = new HashMap<>(children);
        more.put(type, new Child(labels, shape));
        return new Shape(Map.copyOf(more), readings, others, takesMap, open);
    }

    Shape reading(Reading reading, String... arguments) {
        Map<String, Reading> more = new HashMap<>(readings);
        List.of(arguments).forEach(argument -> more.put(argument, reading));
        return new Shape(children, Map.copyOf(more), others, takesMap, open);
    }

    Shape literal() {
        return new Shape(children, readings, Reading.LITERAL, takesMap, open);
    }

    Shape withMaps(Predicate<String> arguments) {
        return new Shape(children, readings, others, arguments, open);
    }

    Shape opened() {
        return new Shape(children, readings, others, takesMap, true);
    }
}
