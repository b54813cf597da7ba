package dev.slipway.configuration.problems;

import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.List;

/** A resource type or a provider that is not built in. A run refuses it; {@code validate} shows it as a note. */
public final class PluginNeeded {
    public static final String SUMMARY = "Provider plugin needed";

    private PluginNeeded() {}

    /** Takes the subject of a sentence, such as {@code The provider "aws"}. */
    public static Diagnostic by(String subject, SourceRange range) {
        return Diagnostic.error(
                SUMMARY,
                subject + " needs a provider plugin, and plugins are not supported by this release of Slipway.",
                range);
    }

    public static boolean is(Diagnostic diagnostic) {
        return diagnostic.summary().equals(SUMMARY);
    }

    /** The same diagnostics, with those of this kind turned into notes. */
    public static List<Diagnostic> asNotes(List<Diagnostic> diagnostics) {
        return diagnostics.stream()
                .map(found -> is(found) ? Diagnostic.note(SUMMARY, found.detail(), found.range()) : found)
                .toList();
    }
}
