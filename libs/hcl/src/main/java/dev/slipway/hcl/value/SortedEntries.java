package dev.slipway.hcl.value;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An unmodifiable map with normalised keys, in key order. It takes a third of the memory of a hash map. */
final class SortedEntries<T> extends AbstractMap<String, T> {
    private final List<String> keys;
    private final List<T> values;

    SortedEntries(Map<String, ? extends T> source) {
        List<Map.Entry<String, T>> entries = new ArrayList<>(source.size());
        source.forEach((key, value) -> entries.add(Map.entry(Text.normalize(key), value)));
        entries.sort(Map.Entry.comparingByKey(Text::compare));
        List<String> sortedKeys = new ArrayList<>(entries.size());
        List<T> sortedValues = new ArrayList<>(entries.size());
        for (Map.Entry<String, T> entry : entries) {
            // Two keys may have one normal form.
            if (!sortedKeys.isEmpty() && sortedKeys.getLast().equals(entry.getKey())) {
                sortedKeys.removeLast();
                sortedValues.removeLast();
            }
            sortedKeys.add(entry.getKey());
            sortedValues.add(entry.getValue());
        }
        this.keys = List.copyOf(sortedKeys);
        this.values = List.copyOf(sortedValues);
    }

    @Override
    public int size() {
        return keys.size();
    }

    @Override
    public @Nullable T get(@Nullable Object key) {
        int index = key instanceof String text ? Collections.binarySearch(keys, text, Text::compare) : -1;
        return index < 0 ? null : values.get(index);
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return get(key) != null;
    }

    @Override
    public Set<Map.Entry<String, T>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public int size() {
                return keys.size();
            }

            @Override
            public Iterator<Map.Entry<String, T>> iterator() {
                return new Iterator<>() {
                    private int next;

                    @Override
                    public boolean hasNext() {
                        return next < keys.size();
                    }

                    @Override
                    public Map.Entry<String, T> next() {
                        return Map.entry(keys.get(next), values.get(next++));
                    }
                };
            }
        };
    }

    @Override
    public Collection<T> values() {
        return values;
    }
}
