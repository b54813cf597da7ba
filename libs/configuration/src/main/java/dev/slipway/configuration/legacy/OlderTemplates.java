package dev.slipway.configuration.legacy;

import dev.slipway.configuration.problems.Problems;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.syntax.Liberty;
import dev.slipway.hcl.syntax.Parser;
import java.util.EnumSet;
import java.util.List;

/** The templates of {@code template_file}, whose own warning stands for the older forms inside them. */
public final class OlderTemplates {
    private OlderTemplates() {}

    /** Throws a {@link DiagnosticException}. */
    public static Expression parse(String name, String text) {
        Expression template = Parser.parseTemplateLoosely(name, text, EnumSet.of(Liberty.PERCENT_BRACE, Liberty.STRING))
                .orThrow();
        return new ExpressionForms(new Declared(List.of()), new Findings(new Problems())).modernize(template);
    }
}
