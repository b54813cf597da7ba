package dev.slipway.configuration.schema;

import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.List;
import java.util.Map;

/**
 * One type of block inside another.
 *
 * @param maxItems 0 for no limit
 */
public record NestedSchema(
        Nesting nesting, BlockSchema block, int minItems, int maxItems, Absence absence, Traits traits) {
    /** What it means that no block is written. */
    public enum Absence {
        NONE,
        /** The provider decides. */
        COMPUTED,
        /** The provider decides, and the blocks may be given as a list of objects too, so that {@code = []} says none. */
        COMPUTED_OR_ARGUMENT,
        /** It is as if one empty block were written. */
        GROUP
    }

    /** How the blocks of one type make a value. */
    public enum Nesting {
        /** An object, or null if there is no block. */
        SINGLE,
        LIST,
        SET,
        /** Each block has one label, which is its key. */
        MAP
    }

    public NestedSchema {
        if (minItems < 0 || (maxItems != 0 && maxItems < minItems) || (nesting == Nesting.SINGLE && maxItems != 1)) {
            throw new IllegalArgumentException(
                    "A " + nesting + " block cannot have from " + minItems + " to " + maxItems + " items");
        }
    }

    public NestedSchema(Nesting nesting, BlockSchema block, int minItems, int maxItems) {
        this(nesting, block, minItems, maxItems, Absence.NONE, Traits.NONE);
    }

    /** A list of no block or one, which is how Terraform's older providers hold a group of arguments. */
    public static NestedSchema atMostOne(BlockSchema block) {
        return new NestedSchema(Nesting.LIST, block, 0, 1);
    }

    public static NestedSchema single(BlockSchema block, boolean required) {
        return new NestedSchema(Nesting.SINGLE, block, required ? 1 : 0, 1);
    }

    /** Any number of blocks. */
    public static NestedSchema many(Nesting nesting, BlockSchema block) {
        return new NestedSchema(nesting, block, 0, 0);
    }

    public boolean allows(int items) {
        return items >= minItems && (maxItems == 0 || items <= maxItems);
    }

    /** The type of the attribute that holds the blocks. */
    public Type type() {
        return switch (nesting) {
            case SINGLE -> block.type();
            case LIST -> Type.list(block.type());
            case SET -> Type.set(block.type());
            case MAP -> Type.map(block.type());
        };
    }

    /** The value when no block is written. */
    public Value empty() {
        return switch (nesting) {
            case SINGLE -> absence == Absence.GROUP ? block.empty() : Value.nullOf(block.type());
            case LIST -> Value.list(block.type(), List.of());
            case SET -> Value.set(block.type(), List.of());
            case MAP -> Value.map(block.type(), Map.of());
        };
    }

    public NestedSchema whenAbsent(Absence meaning) {
        return new NestedSchema(nesting, block, minItems, maxItems, meaning, traits);
    }

    /** A block that comes or goes takes a new object. In a set, so does one that changes. */
    public NestedSchema replacing() {
        return with(traits.replacing());
    }

    public boolean isArgument() {
        return absence == Absence.COMPUTED_OR_ARGUMENT;
    }

    NestedSchema with(Traits others) {
        return new NestedSchema(nesting, block, minItems, maxItems, absence, others);
    }
}
