package dev.slipway.cli.completion;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The script for each shell. They hold every word, since a JVM would start too slowly for a key press. */
final class Scripts {
    private Scripts() {}

    static String bash(List<Entry> commands) {
        Function<List<Entry>, String> names = entries ->
                "words=" + quote(entries.stream().map(Entry::lastWord).collect(joining(" ")));
        Function<Entry, String> flags = entry ->
                "words=" + quote(entry.flags().stream().map(Entry.Flag::name).collect(joining(" ")));
        return """
                # Completion of slipway for Bash.
                _slipway() {
                  local word=${COMP_WORDS[COMP_CWORD]} before="${COMP_WORDS[*]:1:COMP_CWORD-1}" words=
                  if [[ $word == -* ]]; then
                    case "$before " in
                %s
                    esac
                    word=-${word#"${word%%%%[!-]*}"}
                  else
                    case $before in
                %s
                    esac
                  fi
                  COMPREPLY=($(compgen -W "$words" -- "$word"))
                }
                complete -o default -F _slipway slipway
                """.formatted(flagCases(commands, flags), commandCases(commands, names));
    }

    static String zsh(List<Entry> commands) {
        Function<List<Entry>, String> names =
                entries -> described(entries.stream().map(entry -> entry.lastWord() + ":" + entry.description()));
        Function<Entry, String> flags =
                entry -> described(entry.flags().stream().map(flag -> flag.name() + ":" + flag.description()));
        return """
                #compdef slipway
                _slipway() {
                  local before="${words[2,CURRENT-1]}"
                  local -a choices
                  if [[ $words[CURRENT] == -* ]]; then
                    case "$before " in
                %s
                    esac
                  else
                    case $before in
                %s
                    esac
                  fi
                  if (( $#choices )); then _describe slipway choices; else _files; fi
                }
                if [[ $funcstack[1] == _slipway ]]; then _slipway "$@"; else compdef _slipway slipway; fi
                """.formatted(flagCases(commands, flags), commandCases(commands, names));
    }

    static String fish(List<Entry> commands) {
        StringBuilder script = new StringBuilder("""
                # Completion of slipway for fish.
                function __slipway_after
                    set -l words (commandline -opc)
                    string match -q -- $argv[1] "$words[2..-1] "
                end
                """);
        offerInFish(script, "", commands);
        commands.forEach(group -> offerInFish(script, group.name(), group.commands()));
        for (Entry entry : commands.stream().flatMap(Entry::withCommands).toList()) {
            String condition = "__slipway_after \"" + entry.name() + " *\"";
            for (Entry.Flag flag : entry.flags()) {
                script.append("complete -c slipway -n %s -o %s%s -d %s\n"
                        .formatted(
                                quoteForFish(condition),
                                flag.name().replaceFirst("^-+", ""),
                                flag.takesValue() ? " -r" : "",
                                quoteForFish(flag.description())));
            }
        }
        return script.toString();
    }

    private static void offerInFish(StringBuilder script, String before, List<Entry> commands) {
        for (Entry entry : commands) {
            script.append("complete -c slipway -f -n %s -a %s -d %s\n"
                    .formatted(
                            quoteForFish("__slipway_after \"" + before + " \""),
                            entry.lastWord(),
                            quoteForFish(entry.description())));
        }
    }

    private static String flagCases(List<Entry> commands, Function<Entry, String> offer) {
        return commands.stream()
                .flatMap(Entry::withCommands)
                .map(entry -> branch(quote(entry.name() + " ") + "*", offer.apply(entry)))
                .collect(joining("\n"));
    }

    private static String commandCases(List<Entry> commands, Function<List<Entry>, String> offer) {
        return Stream.concat(
                        Stream.of(branch("'' | help", offer.apply(commands))),
                        commands.stream()
                                .filter(entry -> !entry.commands().isEmpty())
                                .map(group -> branch(quote(group.name()), offer.apply(group.commands()))))
                .collect(joining("\n"));
    }

    private static String branch(String pattern, String action) {
        return "      " + pattern + ") " + action + " ;;";
    }

    private static String described(Stream<String> choices) {
        return choices.map(Scripts::quote).collect(joining(" ", "choices=(", ")"));
    }

    private static String quote(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }

    private static String quoteForFish(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
    }
}
