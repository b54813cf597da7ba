package dev.slipway.configuration.address;

import dev.slipway.hcl.value.NumberValue;
import dev.slipway.hcl.value.StringValue;
import dev.slipway.hcl.value.Text;
import dev.slipway.hcl.value.Value;
import java.math.BigDecimal;
import java.util.Optional;

/**
 * Tells the instances of one resource apart. {@code toString()} gives the end of the instance's address. No key comes
 * first, then numbers by value, then strings by code point.
 */
public sealed interface InstanceKey extends Comparable<InstanceKey> {
    InstanceKey NONE = new None();

    static InstanceKey of(int index) {
        return new Index(index);
    }

    static InstanceKey of(String name) {
        return new Name(name);
    }

    /** The key that a value spells, if it is a string or a whole number that could be an index. */
    static Optional<InstanceKey> from(Value value) {
        return switch (value) {
            case StringValue name -> Optional.of(of(name.value()));
            case NumberValue index
            when index.isWhole()
                    && index.value().signum() >= 0
                    && index.value().compareTo(BigDecimal.valueOf(Integer.MAX_VALUE)) <= 0 ->
                Optional.of(of(index.asInt()));
            default -> Optional.empty();
        };
    }

    /** The only instance of a resource that has neither {@code count} nor {@code for_each}. */
    record None() implements InstanceKey {
        @Override
        public int compareTo(InstanceKey other) {
            return other instanceof None ? 0 : -1;
        }

        @Override
        public String toString() {
            return "";
        }
    }

    /** A {@code count.index}. */
    record Index(int value) implements InstanceKey {
        @Override
        public int compareTo(InstanceKey other) {
            return switch (other) {
                case None none -> 1;
                case Index index -> Integer.compare(value, index.value());
                case Name name -> -1;
            };
        }

        @Override
        public String toString() {
            return "[" + value + "]";
        }
    }

    /** An {@code each.key}. */
    record Name(String value) implements InstanceKey {
        @Override
        public int compareTo(InstanceKey other) {
            return other instanceof Name name ? Text.compare(value, name.value()) : 1;
        }

        @Override
        public String toString() {
            // An address is read back as HCL, where these two would start a template.
            return "[" + Text.quote(value).replace("${", "$${").replace("%{", "%%{") + "]";
        }
    }
}
