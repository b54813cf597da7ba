package dev.slipway.hcl.diagnostic;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Lays diagnostics out for a terminal, with the offending line and a marker where the source is at hand. */
public final class DiagnosticRenderer {
    private static final int EXCERPT_WIDTH = 160;
    private static final String BOLD = "1";

    private final Function<String, Optional<String>> sources;
    private final boolean color;

    /** Takes a look-up from a file's name to its text. Leave out files that may hold secrets, such as tfvars. */
    public DiagnosticRenderer(Function<String, Optional<String>> sources, boolean color) {
        this.sources = sources;
        this.color = color;
    }

    public DiagnosticRenderer(Map<String, String> sources, boolean color) {
        this(file -> Optional.ofNullable(sources.get(file)), color);
    }

    /** The diagnostics with an empty line between them. */
    public String render(List<Diagnostic> diagnostics) {
        return diagnostics.stream().map(this::render).collect(Collectors.joining("\n"));
    }

    /** Several lines, each ending in a newline. */
    public String render(Diagnostic diagnostic) {
        String style = switch (diagnostic.severity()) {
            case ERROR -> "1;31";
            case WARNING -> "1;33";
            case NOTE -> "1;36";
        };
        String label = switch (diagnostic.severity()) {
            case ERROR -> "Error:";
            case WARNING -> "Warning:";
            case NOTE -> "Note:";
        };
        StringBuilder text = new StringBuilder(paint(style, label) + " " + paint(BOLD, diagnostic.summary()) + "\n");
        SourceRange range = diagnostic.range();
        if (range != null) {
            text.append("\n  on ")
                    .append(range.file())
                    .append(" line ")
                    .append(range.line())
                    .append(":\n");
            sources.apply(range.file())
                    .flatMap(source -> line(source, range.line()))
                    .ifPresent(line -> text.append(excerpt(line, range, style)));
        }
        if (!diagnostic.detail().isEmpty()) {
            text.append('\n').append(diagnostic.detail()).append('\n');
        }
        return text.toString();
    }

    private static Optional<String> line(String source, int number) {
        int start = source.startsWith("\uFEFF") ? 1 : 0;
        for (int line = 1; line < number; line++) {
            start = source.indexOf('\n', start) + 1;
            if (start == 0) {
                return Optional.empty();
            }
        }
        int end = source.indexOf('\n', start);
        return Optional.of(
                source.substring(start, end < 0 ? source.length() : end).stripTrailing());
    }

    private String excerpt(String line, SourceRange range, String style) {
        int[] characters =
                line.codePoints().map(c -> Character.isISOControl(c) ? ' ' : c).toArray();
        int start = Math.clamp(range.column() - 1L, 0, characters.length);
        int from = start < EXCERPT_WIDTH ? 0 : start - EXCERPT_WIDTH / 2;
        int to = Math.min(characters.length, from + EXCERPT_WIDTH);
        int end = range.end().line() == range.line() ? Math.min(range.end().column() - 1, to) : to;
        String gutter = String.format(Locale.ROOT, "%4d: %s", range.line(), from > 0 ? "..." : "");
        return gutter + new String(characters, from, to - from) + (to < characters.length ? "...\n" : "\n")
                + " ".repeat(gutter.length() + start - from) + paint(style, "^".repeat(Math.max(1, end - start)))
                + "\n";
    }

    private String paint(String style, String text) {
        return color ? "\u001b[" + style + "m" + text + "\u001b[0m" : text;
    }
}
