package dev.slipway.executor.ssh.job;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.executor.output.Masker;
import dev.slipway.executor.ssh.journal.Payload;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A shell script that stops at its first failing command, and writes down which that was.
 *
 * <p>It runs under {@code -e}, and each outermost command gets a prefix on its own line, so line numbers stay.
 *
 * @param original one character for each byte. It is empty for a script that is sent unchanged
 */
record FailFast(Script script, String original) {
    private static final int LARGEST = 1 << 20;
    private static final int LONGEST_SHOWN = 200;
    private static final Pattern SHELL =
            Pattern.compile("(?:\\S*/)?(?:(?:env|busybox) (?:-S )?(?:\\S*/)?)?(?:a|ba|da|k|mk|z)?sh(?: .*)?");

    /** As an installer does that carries an archive, or checks its own sum. */
    private static final Pattern READS_ITSELF =
            Pattern.compile("\\x00|(?:\\b(?:tail|head|sed|awk|dd|cat|grep|\\w*sum)\\b[^\\n|;]{0,200}[ =]|< ?)"
                    + "(?:\"\\$\\{?0\\}?\"|\\$\\{?0\\}? *[|)`\\n])");

    /** What follows is never run, and may be data. */
    private static final Pattern LEAVES = Pattern.compile("exit(?: +\\S+)? *\n");

    private static final String NOTE = "{ echo \"$1\" >|\"${SLIPWAY_REACHED:-/dev/null}\"; } 2>/dev/null || :; ";

    /** {@code -e} passes over a failure in {@code a && b}, which as an inline command has failed all the same. */
    private static final String INLINE =
            "slipway_at() { set -- \"$1\" $?; case $2$- in 0*) ;; *e*) exit \"$2\" ;; esac; " + NOTE
                    + "return \"$2\"; }; set -e; ";

    private static final String FILE = "slipway_at() { set -- \"$1\" $?; " + NOTE + "return \"$2\"; }; set -e; ";

    static boolean suits(Script script) {
        return SHELL.matcher((script.interpreter() + " " + script.option()).strip())
                .matches();
    }

    static FailFast of(Script script, boolean inline) {
        if (script.payload().size() > LARGEST) {
            return new FailFast(script, "");
        }
        String text = new String(Script.whole(script.payload()), ISO_8859_1);
        Optional<List<Integer>> starts =
                READS_ITSELF.matcher(text).find() ? Optional.empty() : ShellCommands.starts(text);
        if (starts.isEmpty()) {
            return new FailFast(script, "");
        }
        StringBuilder marked = new StringBuilder();
        int copied = 0;
        int line = 1;
        String definition = inline ? INLINE : FILE;
        for (int start : starts.get()) {
            String before = text.substring(copied, start);
            line += (int) before.chars().filter(unit -> unit == '\n').count();
            // The braces keep it out of a trace, and the "&&" hands on $? without tripping -e.
            marked.append(before).append(definition).append("{ slipway_at " + line + " && :; } 2>/dev/null; ");
            definition = "";
            copied = start;
            if (LEAVES.matcher(text).region(start, text.length()).lookingAt()) {
                break;
            }
        }
        marked.append(text, copied, text.length());
        return new FailFast(script.with(Payload.of(marked.toString().getBytes(ISO_8859_1))), text);
    }

    /** The interpreter's flag, for a script that does not set it itself. */
    String flag() {
        return original.isEmpty() ? "-e" : "";
    }

    /** The text of a line, fit for a message. Masking comes first, since half of a secret would not be found. */
    String show(int line, Masker masker) {
        List<String> lines = List.of(new String(original.getBytes(ISO_8859_1), UTF_8).split("\n", -1));
        String rest = String.join("\n", lines.subList(Math.clamp(line - 1L, 0, lines.size()), lines.size()));
        String shown = masker.mask(rest).lines().findFirst().orElse("").strip();
        return shown.codePointCount(0, shown.length()) <= LONGEST_SHOWN
                ? shown
                : shown.substring(0, shown.offsetByCodePoints(0, LONGEST_SHOWN)) + "...";
    }
}
