package dev.slipway.hcl.value;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a collection holds, with the facts about it that would otherwise need a walk. Marked and unmarked copies of a
 * value share one instance, so marking costs nothing.
 */
final class Contents<T> {
    /** Values share their parts, so a few doublings would overflow an honest count. */
    private static final long COUNT_CEILING = Long.MAX_VALUE / 4;

    final T items;
    final boolean whollyKnown;
    final boolean containsSensitive;
    final int depth;
    final long nestedSize;
    final long textLength;

    // Both are computed on demand. A race only computes the same immutable result twice.
    private @Nullable Type type;
    private int hash;

    private Contents(T items, Collection<Value> values, long keyLength) {
        boolean known = true;
        boolean sensitive = false;
        int deepest = 0;
        long size = values.size();
        long length = keyLength;
        for (Value value : values) {
            known &= value.isWhollyKnown();
            sensitive |= value.containsSensitive();
            deepest = Math.max(deepest, value.depth());
            size = Math.min(COUNT_CEILING, size + value.nestedSize());
            length = Math.min(COUNT_CEILING, length + value.textLength());
        }
        this.items = items;
        this.whollyKnown = known;
        this.containsSensitive = sensitive;
        this.depth = deepest + 1;
        this.nestedSize = size;
        this.textLength = length;
    }

    static Contents<List<Value>> ofElements(List<? extends Value> elements) {
        List<Value> copy = List.copyOf(elements);
        return new Contents<>(copy, copy, 0);
    }

    static Contents<Map<String, Value>> ofAttributes(Map<String, ? extends Value> attributes) {
        Map<String, Value> copy = new SortedEntries<>(attributes);
        long keyLength = 0;
        for (String key : copy.keySet()) {
            keyLength += key.length();
        }
        return new Contents<>(copy, copy.values(), keyLength);
    }

    Type type(Function<T, Type> derive) {
        Type derived = type;
        if (derived == null) {
            derived = derive.apply(items);
            type = derived;
        }
        return derived;
    }

    int hash() {
        int computed = hash;
        if (computed == 0) {
            computed = items.hashCode();
            hash = computed;
        }
        return computed;
    }
}
