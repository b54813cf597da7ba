package dev.slipway.configuration.evaluation;

import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.Limits;
import dev.slipway.configuration.blocks.Argument;
import dev.slipway.configuration.blocks.Content;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.schema.ArgumentRules;
import dev.slipway.configuration.schema.AttributeSchema;
import dev.slipway.configuration.schema.BlockSchema;
import dev.slipway.configuration.schema.NestedSchema;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.value.SetValue;
import dev.slipway.hcl.value.Text;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Types;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

/** Evaluates the arguments and nested blocks of one instance. It goes on after a mistake, leaving that part unknown. */
final class ContentEvaluation {
    private final Context context;
    private final Problems problems;
    private final int limit;
    private long made;

    /** One block, written or made by a dynamic block. */
    private record Made(Content.Nested pattern, Subject subject) {}

    /** @param known false if a {@code for_each} is unknown, so that one block stands for any number */
    private record Expanded(List<Made> blocks, boolean known, boolean sensitive) {}

    ContentEvaluation(Context context, Problems problems, Limits limits) {
        this.context = context;
        this.problems = problems;
        this.limit = limits.instances();
    }

    /** An object with every attribute and type of block in the schema. An attribute that is not set is null. */
    Value value(Content content, BlockSchema schema, Subject subject, SourceRange range) {
        Map<String, Value> values = new HashMap<>();
        schema.attributes().forEach((name, attribute) -> values.put(name, Value.nullOf(attribute.type())));
        for (Argument argument : content.arguments()) {
            AttributeSchema attribute = schema.attributes().get(argument.name());
            if (attribute == null) {
                values.put(
                        argument.name(),
                        listOfBlocks(argument, requireNonNull(schema.blocks().get(argument.name())), subject));
                continue;
            }
            Value value = context.settle(argument, attribute.constraint(), subject, problems);
            if (attribute.required() && value.isNull()) {
                problems.error(
                        "Invalid " + argument.name(),
                        "\"" + argument.name() + "\" is required, so it must not be null.",
                        argument.range());
                value = Value.unknown(attribute.type());
            }
            values.put(argument.name(), value.markSensitiveIf(attribute.sensitive()));
        }
        // An argument that is written as blocks.
        content.blocks().stream()
                .map(Content.Nested::type)
                .distinct()
                .filter(schema.attributes()::containsKey)
                .forEach(type -> values.put(
                        type,
                        blocks(content, type, schema.nested(type).orElseThrow(), subject, range)
                                .markSensitiveIf(
                                        requireNonNull(schema.attributes().get(type))
                                                .sensitive())));
        schema.blocks()
                .forEach((type, nested) ->
                        values.computeIfAbsent(type, absent -> blocks(content, type, nested, subject, range)));
        return Value.object(values);
    }

    /** Reports each at the argument or the first block that it names, or else at {@code whole}. */
    void report(List<ArgumentRules.Violation> violations, Content content, SourceRange whole) {
        for (ArgumentRules.Violation violation : violations) {
            problems.error(
                    violation.summary(),
                    violation.detail(),
                    Optional.ofNullable(violation.argument())
                            .flatMap(name -> content.argument(name)
                                    .map(Argument::range)
                                    .or(() -> content.blocks().stream()
                                            .filter(nested -> nested.type().equals(name))
                                            .map(Content.Nested::range)
                                            .findFirst()))
                            .orElse(whole));
        }
    }

    /** With no schema there is no value, but there may be mistakes, and files to find. */
    void check(Content content, Subject subject) {
        content.arguments().forEach(argument -> context.settle(argument, Type.DYNAMIC, subject, problems));
        for (Content.Nested nested : content.blocks()) {
            for (Made block : expand(nested, subject).blocks()) {
                labels(block);
                check(nested.content(), block.subject());
            }
        }
    }

    /** Terraform wants every attribute of each object, even if null. Here those that a block may omit can be left out. */
    private Value listOfBlocks(Argument argument, NestedSchema schema, Subject subject) {
        Type.ObjectType block = schema.block().type();
        Set<String> optional = new HashSet<>(block.attributes().keySet());
        optional.removeIf(
                name -> Optional.ofNullable(schema.block().attributes().get(name))
                        .filter(AttributeSchema::required)
                        .isPresent());
        Type type = ((Type.CollectionType) schema.type())
                .withElement(new Type.ObjectType(block.attributes(), optional, Map.of()));
        Value value = context.settle(argument, type, subject, problems);
        return value.isKnown() ? value : Value.unknown(schema.type()).markSensitiveIf(value.isSensitive());
    }

    private Value blocks(Content content, String type, NestedSchema schema, Subject subject, SourceRange range) {
        List<Expanded> expansions = content.blocks().stream()
                .filter(nested -> nested.type().equals(type))
                .map(nested -> expand(nested, subject))
                .toList();
        List<Made> blocks = expansions.stream()
                .flatMap(expanded -> expanded.blocks().stream())
                .toList();
        List<Value> values = blocks.stream()
                .map(block -> value(
                        block.pattern().content(),
                        schema.block(),
                        block.subject(),
                        block.pattern().range()))
                .toList();
        Optional<Value> collected = expansions.stream().allMatch(Expanded::known)
                ? problems.attempt(() -> collect(type, schema, blocks, values, range))
                : Optional.empty();
        return collected
                .orElseGet(() -> Value.unknown(schema.type()))
                .markSensitiveIf(expansions.stream().anyMatch(Expanded::sensitive));
    }

    private Value collect(String type, NestedSchema schema, List<Made> blocks, List<Value> values, SourceRange range) {
        if (!schema.allows(blocks.size())) {
            String bound = blocks.size() < schema.minItems()
                    ? "at least " + schema.minItems()
                    : "at most " + schema.maxItems();
            throw DiagnosticException.error(
                    "Wrong number of " + type + " blocks",
                    "There must be " + bound + " here, but there are " + blocks.size() + ".",
                    blocks.isEmpty() ? range : blocks.getLast().pattern().range());
        }
        if (blocks.isEmpty()) {
            return schema.isArgument() ? Value.nullOf(schema.type()) : schema.empty();
        }
        List<Optional<String>> keys = blocks.stream()
                .map(block -> key(block, schema.nesting() == NestedSchema.Nesting.MAP ? 1 : 0))
                .toList();
        Value all = switch (schema.nesting()) {
            case SINGLE -> values.getFirst();
            case LIST, SET -> Value.tuple(values);
            case MAP -> byKey(blocks, keys, values);
        };
        // As in Terraform, blocks whose attributes may have any type stay a tuple or an object, and keep their types.
        if (Types.containsDynamic(schema.type()) && schema.nesting() != NestedSchema.Nesting.SET) {
            return all;
        }
        return context.expressions().convert(Argument.unknown(type, range), all, schema.type());
    }

    private static Value byKey(List<Made> blocks, List<Optional<String>> keys, List<Value> values) {
        Map<String, Value> byKey = new HashMap<>();
        for (int index = 0; index < blocks.size(); index++) {
            Optional<String> key = keys.get(index);
            if (key.isEmpty()) {
                return Value.unknown();
            }
            if (byKey.put(key.get(), values.get(index)) != null) {
                Content.Nested pattern = blocks.get(index).pattern();
                throw DiagnosticException.error(
                        "Duplicate " + pattern.type() + " block",
                        "Another block has the label " + Text.quote(key.get()) + ".",
                        pattern.range());
            }
        }
        return Value.object(byKey);
    }

    /** The block's label, if it has one that is known. */
    private Optional<String> key(Made block, int expected) {
        Value labels = labels(block);
        if (!labels.isWhollyKnown()) {
            return Optional.empty();
        }
        if (labels.isNull()
                || labels.elements().size() != expected
                || labels.containsSensitive()
                || labels.elements().stream().anyMatch(Value::isNull)) {
            throw DiagnosticException.error(
                    "Invalid labels",
                    "A " + block.pattern().type() + " block has "
                            + (expected == 0 ? "no labels." : "one label, which is neither null nor sensitive."),
                    block.pattern().range());
        }
        return labels.elements().stream().findFirst().map(Value::asString);
    }

    private Value labels(Made block) {
        return switch (block.pattern()) {
            case Content.Written written -> Value.listOfStrings(written.labels());
            case Content.Dynamic dynamic ->
                dynamic.labels() == null
                        ? Value.listOfStrings(List.of())
                        : context.settle(dynamic.labels(), Type.list(Type.STRING), block.subject(), problems);
        };
    }

    private Expanded expand(Content.Nested nested, Subject subject) {
        if (!(nested instanceof Content.Dynamic dynamic)) {
            return new Expanded(List.of(new Made(nested, subject)), true, false);
        }
        Optional<Value> collection =
                made > limit ? Optional.empty() : problems.attempt(() -> collection(dynamic.forEach(), subject));
        if (collection.isEmpty()) {
            return new Expanded(List.of(), false, false);
        }
        Value elements = collection.get();
        boolean known = elements.isKnown() && (!(elements instanceof SetValue) || elements.isWhollyKnown());
        List<Made> blocks = new ArrayList<>();
        BiConsumer<Value, Value> make = (key, value) -> blocks.add(new Made(
                dynamic,
                subject.element(
                        blocks.size(),
                        Map.of(
                                dynamic.iterator(),
                                Value.object(Map.of("key", key, "value", value))
                                        .markSensitiveIf(elements.isSensitive())))));
        if (known) {
            Elements.forEach(elements, make);
        } else {
            make.accept(Value.unknown(), Value.unknown());
        }
        return new Expanded(blocks, known, elements.isSensitive());
    }

    private Value collection(Argument forEach, Subject subject) {
        Value value = Elements.collection(context.evaluate(forEach, subject), forEach.range());
        made += Elements.count(value);
        if (made > limit) {
            throw DiagnosticException.error(
                    "Too many blocks",
                    "The dynamic blocks of one instance pass the limit of " + limit
                            + " blocks, which is that on instances.",
                    forEach.range());
        }
        return value;
    }
}
