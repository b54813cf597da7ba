package dev.slipway.hcl.diagnostic;

import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** One problem: a short heading, an explanation, and its place if it has one. Never holds a sensitive value. */
public record Diagnostic(
        Severity severity,
        String summary,
        String detail,
        @Nullable SourceRange range) {
    public static Diagnostic error(String summary, String detail, @Nullable SourceRange range) {
        return new Diagnostic(Severity.ERROR, summary, detail, range);
    }

    public static Diagnostic error(String summary, String detail) {
        return error(summary, detail, null);
    }

    public static Diagnostic warning(String summary, String detail, @Nullable SourceRange range) {
        return new Diagnostic(Severity.WARNING, summary, detail, range);
    }

    public static Diagnostic warning(String summary, String detail) {
        return warning(summary, detail, null);
    }

    public static Diagnostic note(String summary, String detail, @Nullable SourceRange range) {
        return new Diagnostic(Severity.NOTE, summary, detail, range);
    }

    public static boolean hasErrors(Collection<Diagnostic> diagnostics) {
        return diagnostics.stream().anyMatch(Diagnostic::isError);
    }

    public boolean isError() {
        return severity == Severity.ERROR;
    }

    /** This diagnostic, placed at {@code fallback} unless it has a place already. */
    public Diagnostic orAt(SourceRange fallback) {
        return range == null ? new Diagnostic(severity, summary, detail, fallback) : this;
    }

    @Override
    public String toString() {
        return (range == null ? "" : range + ": ") + summary + (detail.isEmpty() ? "" : "; " + detail);
    }
}
