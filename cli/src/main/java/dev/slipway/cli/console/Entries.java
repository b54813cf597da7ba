package dev.slipway.cli.console;

import dev.slipway.cli.shell.Shell;
import dev.slipway.configuration.Limits;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.syntax.ExpressionResult;
import dev.slipway.hcl.syntax.Parser;
import java.io.IOException;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Reads what is to be evaluated: a line at a time, or on a terminal as many lines as the expression takes. */
final class Entries {
    private static final String SOURCE = "<console-input>";
    private static final long LONGEST_LINE = Limits.DEFAULT.fileBytes();
    private static final String OPEN_HEREDOC = "Unterminated heredoc";
    private static final Set<String> OPEN_UNTIL_THE_END =
            Set.of(OPEN_HEREDOC, "Unterminated object", "Unterminated comment");

    private final Shell shell;
    private final boolean interactive;

    /** One thing to answer. */
    record Entry(String text) {
        /** Whether there is nothing but white space, or a comment. */
        boolean isBlank() {
            String stripped = text.strip();
            return stripped.isEmpty() || stripped.startsWith("#") || stripped.startsWith("//");
        }

        /** Throws a {@link DiagnosticException}. */
        Expression expression() {
            if (text.length() > LONGEST_LINE) {
                throw DiagnosticException.error(
                        "Limit exceeded",
                        String.format(Locale.ROOT, "The limit on characters in one line is %,d.", LONGEST_LINE),
                        null);
            }
            return parse(text).orThrow();
        }
    }

    Entries(Shell shell) {
        this.shell = shell;
        this.interactive = shell.attended();
    }

    /** Empty at the end of the input, or after {@code exit}. */
    Optional<Entry> next() throws IOException {
        Optional<Entry> first =
                line("> ").filter(line -> !line.strip().equals("exit")).map(Entry::new);
        if (!interactive || first.isEmpty() || first.get().isBlank()) {
            return first;
        }
        String text = first.get().text();
        for (Optional<Diagnostic> open = unfinished(text); open.isPresent(); open = unfinished(text)) {
            Optional<String> more = line("  ");
            // An empty line is the way out of a bracket that was opened by mistake.
            if (more.isEmpty() || (more.get().isBlank() && !open.get().summary().equals(OPEN_HEREDOC))) {
                break;
            }
            text += "\n" + more.get();
        }
        return Optional.of(new Entry(text));
    }

    /** The error in the text, if more lines could mend it. */
    private static Optional<Diagnostic> unfinished(String text) {
        return parse(text).diagnostics().stream().findFirst().filter(error -> {
            SourceRange range = error.range();
            return OPEN_UNTIL_THE_END.contains(error.summary())
                    || (range != null && range.start().offset() > text.length());
        });
    }

    /** A heredoc needs a line break after its marker. */
    private static ExpressionResult parse(String text) {
        return Parser.parseExpression(SOURCE, text + "\n");
    }

    /** Keeps only as much of a line as shows that it is too long. */
    private Optional<String> line(String prompt) throws IOException {
        if (interactive) {
            shell.err().print(prompt);
            shell.err().flush();
        }
        StringBuilder line = new StringBuilder();
        int character = shell.in().read();
        if (character < 0) {
            if (interactive) {
                shell.err().println();
            }
            return Optional.empty();
        }
        while (character >= 0 && character != '\n') {
            if (line.length() <= LONGEST_LINE) {
                line.append((char) character);
            }
            character = shell.in().read();
        }
        return Optional.of(line.toString());
    }
}
