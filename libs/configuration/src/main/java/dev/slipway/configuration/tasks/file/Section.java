package dev.slipway.configuration.tasks.file;

import dev.slipway.configuration.problems.Problems;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.diagnostic.Suggestions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * A block, merged from the files that have it. An option is known by being asked for, in any case of letters, so a reader asks
 * for all of its options, and {@link #rejectUnknown} reports what is left.
 */
final class Section {
    private final String title;
    private final List<Node.Body> layers;
    private final SourceRange range;
    private final Problems problems;
    private final LooseTypes types;
    private final Set<String> known = new TreeSet<>();
    private final Set<String> concealed = new HashSet<>();
    private final Set<String> spoiled = new HashSet<>();
    private final List<Section> children = new ArrayList<>();

    /** A block's label, such as the type of a condition, and what is in its braces. Its range is the label's. */
    record Labelled(String label, Node.Body body, SourceRange range) {}

    Section(String title, List<Node.Body> layers, SourceRange range, Problems problems) {
        this.title = title;
        this.layers = layers;
        this.range = range;
        this.problems = problems;
        this.types = new LooseTypes(problems);
    }

    boolean isPresent() {
        return !layers.isEmpty();
    }

    SourceRange range() {
        return range;
    }

    Problems problems() {
        return problems;
    }

    LooseTypes types() {
        return types;
    }

    /** Where an option is last set, or else where the block starts. */
    SourceRange at(String key) {
        return matching(key)
                .reduce((earlier, later) -> later)
                .map(Node.Entry::range)
                .orElse(range);
    }

    boolean has(String key) {
        return matching(key).findAny().isPresent();
    }

    /** Whether a mistake has been reported that accounts for the option's absence: a wrong type, or a misspelt name. */
    boolean isSpoiled(String key) {
        return spoiled.contains(key)
                || unasked().stream()
                        .anyMatch(
                                entry -> Suggestions.closest(entry.key(), known).equals(Optional.of(key)));
    }

    void error(String key, String summary, String detail) {
        problems.error(summary, detail, at(key));
    }

    void warn(String key, String summary, String detail) {
        problems.add(Diagnostic.warning(summary, detail, at(key)));
    }

    /** Keeps an option from being suggested. */
    void conceal(String key) {
        concealed.add(key);
    }

    /** Reports an option that is known, and cannot be used. */
    void refuse(String key, String summary, String detail) {
        conceal(key);
        matching(key).forEach(entry -> problems.error(summary, detail, entry.range()));
    }

    Optional<String> text(String key) {
        return last(key, types::plain);
    }

    /** An empty string counts as unset. */
    Optional<String> filled(String key) {
        return text(key).filter(text -> !text.isEmpty());
    }

    Optional<Boolean> flag(String key) {
        return last(key, types::flag);
    }

    Optional<Long> whole(String key) {
        return last(key, types::whole);
    }

    Optional<Duration> duration(String key) {
        return last(key, types::duration);
    }

    <T> Optional<T> last(String key, BiFunction<String, Node, Optional<T>> conversion) {
        Optional<T> value = Optional.empty();
        for (Node.Entry entry : entries(key)) {
            value = conversion.apply(key, entry.value());
            if (value.isEmpty()) {
                spoiled.add(key);
            }
        }
        return value;
    }

    Optional<List<String>> list(String key) {
        List<String> texts = new ArrayList<>();
        for (Node.Entry entry : entries(key)) {
            for (Node item : LooseTypes.items(entry.value())) {
                types.plain(key, item).ifPresentOrElse(texts::add, () -> spoiled.add(key));
            }
        }
        return has(key) ? Optional.of(texts) : Optional.empty();
    }

    Optional<Map<String, String>> map(String key) {
        Map<String, String> map = new TreeMap<>();
        for (Node.Entry entry : members(key)) {
            types.plain(entry.key(), entry.value()).ifPresent(value -> map.put(entry.key(), value));
        }
        return has(key) ? Optional.of(map) : Optional.empty();
    }

    /** The entries of a block whose keys are the user's own. */
    List<Node.Entry> members(String key) {
        return bodies(key).stream()
                .flatMap(body -> body.entries().stream())
                .filter(entry -> !(entry.value() instanceof Node.Null))
                .toList();
    }

    /** A block that each file may have once. If none has it, it is empty. */
    Section block(String key) {
        return merge(key, bodies(key), at(key));
    }

    /** Each of a block that repeats. */
    List<Section> blocks(String key) {
        return bodies(key).stream()
                .map(body -> merge(key, List.of(body), body.range()))
                .toList();
    }

    /** Each of a block that has a label. The {@code example} of one is for the message when it is missing. */
    List<Labelled> labelled(String key, String example) {
        return labelled(key, example, false);
    }

    /** The same, where empty braces with no label ask for the default. */
    List<Labelled> labelledOrDefault(String key, String example) {
        return labelled(key, example, true);
    }

    private List<Labelled> labelled(String key, String example, boolean mayBeEmpty) {
        List<Labelled> blocks = new ArrayList<>();
        for (Node.Body outer : bodies(key)) {
            if (!outer.entries().isEmpty()
                    && outer.entries().stream().allMatch(entry -> FreeValues.isBlock(entry.value()))) {
                for (Node.Entry entry : outer.entries()) {
                    types.bodies(key, entry.value())
                            .forEach(body -> blocks.add(new Labelled(entry.key(), body, entry.range())));
                }
            } else if (!outer.entries().isEmpty() || !mayBeEmpty) {
                spoiled.add(key);
                problems.error(
                        "Missing label",
                        "This block needs a label, as in " + key + " \"" + example + "\" { ... }.",
                        outer.range());
            }
        }
        return blocks;
    }

    /** The options of labelled blocks that are one and the same. */
    Section open(String key, List<Labelled> blocks) {
        Labelled last = blocks.getLast();
        return merge(
                key + " \"" + last.label() + "\"",
                blocks.stream().map(Labelled::body).toList(),
                last.range());
    }

    /** Takes what has not been asked for, where any name is allowed. */
    List<Node.Entry> rest() {
        List<Node.Entry> rest = unasked();
        rest.forEach(entry -> known.add(entry.key()));
        return rest;
    }

    /** Covers the blocks within this one too. */
    void rejectUnknown() {
        List<String> offered =
                known.stream().filter(key -> !concealed.contains(key)).toList();
        for (Node.Entry entry : unasked()) {
            String suggestion = Suggestions.didYouMean(entry.key(), offered);
            problems.error(
                    "Unknown option",
                    "\"" + entry.key() + "\" is not an option of " + title + "."
                            + (suggestion.isEmpty() ? " It takes " + String.join(", ", offered) + "." : suggestion),
                    entry.range());
        }
        children.forEach(Section::rejectUnknown);
    }

    private Section merge(String name, List<Node.Body> bodies, SourceRange start) {
        Map<String, SourceRange> firsts = new HashMap<>();
        for (Node.Body body : bodies) {
            SourceRange first = firsts.computeIfAbsent(body.range().file(), file -> body.range());
            if (!first.equals(body.range())) {
                problems.error(
                        "Repeated block",
                        "Only one " + name + " block is allowed here, and there is one on line " + first.line() + ".",
                        body.range());
            }
        }
        Section child = new Section(name, bodies, start, problems);
        children.add(child);
        return child;
    }

    private List<Node.Body> bodies(String key) {
        List<Node.Body> bodies = new ArrayList<>();
        for (Node.Entry entry : entries(key)) {
            if (!FreeValues.isBlock(entry.value())) {
                spoiled.add(key);
            }
            bodies.addAll(types.bodies(key, entry.value()));
        }
        return bodies;
    }

    private List<Node.Entry> entries(String key) {
        known.add(key);
        return matching(key).toList();
    }

    private Stream<Node.Entry> matching(String key) {
        return all().filter(entry -> entry.key().equalsIgnoreCase(key) && !(entry.value() instanceof Node.Null));
    }

    private List<Node.Entry> unasked() {
        Set<String> asked = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        asked.addAll(known);
        asked.addAll(concealed);
        return all().filter(entry -> !asked.contains(entry.key())).toList();
    }

    private Stream<Node.Entry> all() {
        return layers.stream().flatMap(layer -> layer.entries().stream());
    }
}
