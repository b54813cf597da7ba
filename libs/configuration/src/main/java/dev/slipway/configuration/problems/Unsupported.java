package dev.slipway.configuration.problems;

import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.SourceRange;

/** The refusal of something that Terraform or a later Slipway understands. */
public final class Unsupported {
    public static final String SUMMARY = "Not supported by this release";

    private Unsupported() {}

    /** Takes the subject of a sentence, such as {@code The "module" block}. */
    public static Diagnostic feature(String subject, SourceRange range) {
        return feature(subject, "", range);
    }

    public static Diagnostic feature(String subject, String advice, SourceRange range) {
        return Diagnostic.error(
                SUMMARY, (subject + " is not supported by this release of Slipway. " + advice).strip(), range);
    }

    /** For what is inside a resource that needs a plugin: the plan will refuse it, and {@code validate} should pass. */
    public static Diagnostic asNote(Diagnostic found) {
        return found.summary().equals(SUMMARY) ? Diagnostic.note(SUMMARY, found.detail(), found.range()) : found;
    }
}
