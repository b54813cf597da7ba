package dev.slipway.cli.report;

import dev.slipway.cli.shell.Printable;
import dev.slipway.cli.shell.Style;
import dev.slipway.cli.shell.Words;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.Problem;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticRenderer;
import dev.slipway.hcl.diagnostic.Position;
import dev.slipway.hcl.diagnostic.Severity;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** Diagnostics, from this machine or from the server, with the source line where the file is at hand. */
public final class ProblemReport {
    private static final int MOST_SHOWN = 50;

    private final DiagnosticRenderer renderer;
    private final Style style;
    private final boolean compactWarnings;

    public ProblemReport(Function<String, Optional<String>> sources, Style style) {
        this(sources, style, /* compactWarnings= */ false);
    }

    public ProblemReport(Function<String, Optional<String>> sources, Style style, boolean compactWarnings) {
        this.compactWarnings = compactWarnings;
        this.renderer = new DiagnosticRenderer(sources, style.colored());
        this.style = style;
    }

    /** For a run whose files may have changed since, or were never on this machine. */
    public static ProblemReport withoutSources(Style style) {
        return new ProblemReport(file -> Optional.empty(), style);
    }

    /** Each diagnostic followed by an empty line. Errors come last, where the eye rests. */
    public String diagnostics(List<Diagnostic> diagnostics) {
        List<Diagnostic> shown = diagnostics.stream()
                .sorted(Comparator.comparing(diagnostic -> !diagnostic.isError()))
                .limit(MOST_SHOWN)
                .sorted(Comparator.comparing(Diagnostic::isError))
                .toList();
        StringBuilder text = new StringBuilder();
        // As in Terraform, the warnings that come with an error are whole, since they may explain it.
        boolean compact = compactWarnings && !Diagnostic.hasErrors(diagnostics);
        shown.forEach(diagnostic -> text.append(compact ? line(diagnostic) : renderer.render(harmless(diagnostic)))
                .append('\n'));
        if (shown.size() < diagnostics.size()) {
            text.append("And " + Words.count(diagnostics.size() - shown.size(), "more problem") + ".\n\n");
        }
        return text.toString();
    }

    public String problems(List<Problem> problems) {
        return diagnostics(problems.stream().map(ProblemReport::diagnostic).toList());
    }

    /** An error's diagnostics, or its message if they do not tell what went wrong. */
    public String error(ApiError error) {
        boolean explained = error.diagnostics().stream()
                .anyMatch(problem -> problem.severity().equals("error"));
        return problems(error.diagnostics()) + (explained ? "" : message(error.message()));
    }

    public String message(String message) {
        return style.bold(style.red("Error:")) + " " + Printable.text(message) + "\n";
    }

    /** A diagnostic in the shape that the REST API gives it. */
    public static Problem problem(Diagnostic diagnostic) {
        String severity = diagnostic.severity().name().toLowerCase(Locale.ROOT);
        SourceRange range = diagnostic.range();
        return range == null
                ? new Problem(severity, diagnostic.summary(), diagnostic.detail(), null, 0, 0, 0, 0)
                : new Problem(
                        severity,
                        diagnostic.summary(),
                        diagnostic.detail(),
                        range.file(),
                        range.line(),
                        range.column(),
                        range.end().line(),
                        range.end().column());
    }

    private String line(Diagnostic diagnostic) {
        SourceRange range = diagnostic.range();
        return style.bold(style.yellow(diagnostic.severity() == Severity.NOTE ? "Note:" : "Warning:")) + " "
                + Printable.line(
                        diagnostic.summary() + (range == null ? "" : " (" + range.file() + ":" + range.line() + ")"));
    }

    private static Diagnostic diagnostic(Problem problem) {
        Severity severity = switch (problem.severity()) {
            case "warning" -> Severity.WARNING;
            case "note" -> Severity.NOTE;
            default -> Severity.ERROR;
        };
        SourceRange range = problem.file() == null
                ? null
                : new SourceRange(
                        problem.file(),
                        new Position(problem.line(), problem.column(), 0),
                        new Position(problem.endLine(), problem.endColumn(), 0));
        return new Diagnostic(severity, problem.summary(), problem.detail(), range);
    }

    private static Diagnostic harmless(Diagnostic diagnostic) {
        SourceRange range = diagnostic.range();
        return new Diagnostic(
                diagnostic.severity(),
                Printable.text(diagnostic.summary()),
                Printable.text(diagnostic.detail()),
                range == null ? null : new SourceRange(Printable.line(range.file()), range.start(), range.end()));
    }
}
