package dev.slipway.configuration.decoding;

import dev.slipway.configuration.problems.Unsupported;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.Suggestions;
import dev.slipway.hcl.syntax.Reference;
import java.util.Collection;

/** The errors that a reference can have. */
final class ReferenceFaults {
    private ReferenceFaults() {}

    static DiagnosticException unknownAttribute(
            Reference reference, String owner, String name, Collection<String> names) {
        String meant = Suggestions.didYouMean(name, names);
        return fail(
                reference,
                "Unknown attribute",
                owner + " has no attribute named \"" + name + "\"." + (meant.isEmpty() ? choices(names) : meant));
    }

    static String choices(Collection<String> names) {
        return " It has " + String.join(", ", names) + ".";
    }

    static DiagnosticException missingKey(Reference reference, String block, boolean counted, int position) {
        return fail(
                reference,
                "Missing instance key",
                block + " has " + (counted ? "count" : "for_each") + ", so name one instance, as in " + block
                        + (counted ? "[0]." : "[\"key\"].")
                        + reference.name(position).orElseThrow() + ".");
    }

    static void requirePlace(boolean allowed, Reference reference, String where) {
        if (!allowed) {
            throw fail(reference, "Reference out of place", reference + " can be used only " + where + ".");
        }
    }

    static DiagnosticException unsupported(Reference reference) {
        return new DiagnosticException(Unsupported.feature("The reference " + reference, reference.range()));
    }

    static DiagnosticException fail(Reference reference, String summary, String detail) {
        return DiagnosticException.error(summary, detail, reference.range());
    }
}
