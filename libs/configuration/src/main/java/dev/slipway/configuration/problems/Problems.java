package dev.slipway.configuration.problems;

import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects diagnostics. Of those with one summary at one place, as a resource's instances give, the first is kept. */
public final class Problems {
    private static final Comparator<SourceRange> BY_PLACE = Comparator.comparing(SourceRange::file)
            .thenComparingInt(SourceRange::line)
            .thenComparingInt(SourceRange::column);

    private final Map<Mistake, Diagnostic> found = new LinkedHashMap<>();

    private record Mistake(String summary, @Nullable SourceRange range, String detailIfUnplaced) {}

    public void add(Diagnostic diagnostic) {
        String detail = diagnostic.range() == null ? diagnostic.detail() : "";
        found.putIfAbsent(new Mistake(diagnostic.summary(), diagnostic.range(), detail), diagnostic);
    }

    public void addAll(Collection<Diagnostic> diagnostics) {
        diagnostics.forEach(this::add);
    }

    public void error(String summary, String detail, @Nullable SourceRange range) {
        add(Diagnostic.error(summary, detail, range));
    }

    /** The result of some work, or nothing if it threw diagnostics, which are then collected. */
    public <T> Optional<T> attempt(Supplier<T> work) {
        try {
            return Optional.of(work.get());
        } catch (DiagnosticException e) {
            addAll(e.diagnostics());
            return Optional.empty();
        }
    }

    /** Does some work, and collects the diagnostics if it throws any. */
    public void run(Runnable work) {
        try {
            work.run();
        } catch (DiagnosticException e) {
            addAll(e.diagnostics());
        }
    }

    public boolean hasErrors() {
        return Diagnostic.hasErrors(found.values());
    }

    /** Throws a {@link DiagnosticException} with everything collected, if any of it is an error. */
    public void throwIfErrors() {
        if (hasErrors()) {
            throw new DiagnosticException(toList());
        }
    }

    /** In order of file and line, after those that have no place. */
    public List<Diagnostic> toList() {
        return found.values().stream()
                .sorted(Comparator.comparing(Diagnostic::range, Comparator.nullsFirst(BY_PLACE)))
                .toList();
    }
}
