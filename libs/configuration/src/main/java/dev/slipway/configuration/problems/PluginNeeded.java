package dev.slipway.configuration.problems;

import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.SourceRange;

/** A note on something that only a provider plugin can check. A run loads the configuration again, with its plugins. */
public final class PluginNeeded {
    public static final String SUMMARY = "Provider plugin needed";

    private PluginNeeded() {}

    /** Takes the subject of a sentence, such as {@code The provider "aws"}. */
    public static Diagnostic by(String subject, SourceRange range) {
        return Diagnostic.note(SUMMARY, subject + " needs a provider plugin, so only a plan can check it.", range);
    }

    /** For what a plan will refuse, although {@code validate} passes it as Terraform's does. */
    public static Diagnostic foretelling(Diagnostic refusal) {
        return Diagnostic.note(SUMMARY, refusal.detail(), refusal.range());
    }

    public static boolean is(Diagnostic diagnostic) {
        return diagnostic.summary().equals(SUMMARY);
    }
}
