package dev.slipway.executor.aws;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.aws.TagSchema;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A {@code provider} block's {@code default_tags} and {@code ignore_tags}. */
record TagRules(Map<String, String> defaults, List<String> ignoredKeys, List<String> ignoredPrefixes) {
    TagRules(Attributes provider) {
        this(
                provider.block("default_tags")
                        .<Map<String, String>>map(block -> block.entries("tags"))
                        .orElse(Map.of()),
                ignored(provider, "keys"),
                ignored(provider, "key_prefixes"));
    }

    Map<String, String> withDefaults(Map<String, String> tags) {
        Map<String, String> all = new TreeMap<>(defaults);
        all.putAll(tags);
        return all;
    }

    Map<String, String> visible(Map<String, String> tags) {
        Map<String, String> visible = new TreeMap<>(tags);
        visible.keySet().removeIf(this::hides);
        return visible;
    }

    boolean hides(String key) {
        return TagSchema.isReserved(key)
                || ignoredKeys.contains(key)
                || ignoredPrefixes.stream().anyMatch(key::startsWith);
    }

    private static List<String> ignored(Attributes provider, String name) {
        return provider.block("ignore_tags").map(block -> block.strings(name)).orElse(List.of());
    }
}
