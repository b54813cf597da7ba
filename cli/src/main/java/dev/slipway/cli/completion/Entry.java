package dev.slipway.cli.completion;

import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;

/** A command, with the words that can follow it. {@code name} has every word of it, as in "state list". */
record Entry(String name, String description, List<Flag> flags, List<Entry> commands) {
    record Flag(String name, String description, boolean takesValue) {}

    /** A group's synopsis lists its commands. */
    private static final Pattern GROUP = Pattern.compile("[a-z]+ ([a-z-]+(\\|[a-z-]+)+)( .*)?");

    static Entry of(String name, Function<String, Object> create) {
        CommandSpec spec = CommandSpec.forAnnotatedObject(create.apply(name));
        Matcher group = GROUP.matcher(first(spec.usageMessage().customSynopsis()));
        Stream<Flag> flags = spec.options().stream()
                .filter(option -> !option.hidden())
                .map(option -> new Flag(
                        option.longestName(),
                        first(option.description()),
                        option.arity().min() > 0));
        return new Entry(
                name,
                first(spec.usageMessage().description()),
                Stream.concat(flags, Stream.of(new Flag("-help", "List the flags.", false)))
                        .toList(),
                group.matches() && !name.contains(" ")
                        ? Stream.of(group.group(1).split("\\|"))
                                .map(word -> of(name + " " + word, create))
                                .toList()
                        : List.of());
    }

    String lastWord() {
        return name.substring(name.lastIndexOf(' ') + 1);
    }

    /** Its commands first, since their names begin with its own. */
    Stream<Entry> withCommands() {
        return Stream.concat(commands.stream(), Stream.of(this));
    }

    private static String first(String[] lines) {
        return lines.length == 0 ? "" : lines[0].replaceAll("\\s+", " ");
    }
}
