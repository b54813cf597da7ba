package dev.slipway.contracts.work;

import java.util.List;

/** A resource's {@code ignore_changes}. Each path starts with an attribute of the resource. */
public record IgnoredChanges(boolean all, List<List<Step>> paths) {
    public static final IgnoredChanges NONE = new IgnoredChanges(false, List.of());

    /** How a step was written, which matters: {@code .a} finds nothing in a map, nor {@code ["a"]} in an object. */
    public enum Kind {
        ATTRIBUTE,
        KEY,
        INDEX
    }

    /** One step of a path. An index's {@code name} is its number. */
    public record Step(Kind kind, String name) {
        public static Step attribute(String name) {
            return new Step(Kind.ATTRIBUTE, name);
        }

        public static Step key(String key) {
            return new Step(Kind.KEY, key);
        }

        public static Step index(int index) {
            return new Step(Kind.INDEX, Integer.toString(index));
        }
    }
}
