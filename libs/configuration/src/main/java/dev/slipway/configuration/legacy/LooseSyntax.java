package dev.slipway.configuration.legacy;

import dev.slipway.hcl.syntax.Liberty;
import dev.slipway.hcl.syntax.LooseResult;
import dev.slipway.hcl.syntax.ParseResult;
import dev.slipway.hcl.syntax.Parser;
import java.util.EnumSet;
import java.util.Set;

/** Parses the native syntax with the liberties that Terraform 0.11 allowed. */
final class LooseSyntax {
    /** In a file that has modern expressions, these are far more likely to be slips than a habit. */
    private static final Set<Liberty> DOUBTFUL =
            EnumSet.of(Liberty.REPEATED_ARGUMENT, Liberty.BARE_KEY, Liberty.PERCENT_BRACE, Liberty.STRING);

    private LooseSyntax() {}

    static ParseResult parse(String name, String text, int depth, Findings findings) {
        LooseResult loose = Parser.parseLoosely(name, text, depth, EnumSet.allOf(Liberty.class));
        if (loose.liberties().stream().anyMatch(use -> DOUBTFUL.contains(use.liberty()))
                && !Dialect.isOlder(loose.result().body())) {
            loose = Parser.parseLoosely(name, text, depth, EnumSet.complementOf(EnumSet.copyOf(DOUBTFUL)));
        }
        loose.liberties()
                .forEach(use -> findings.add(form(use.liberty()), use.first(), advice(use.liberty()), use.places()));
        return loose.result();
    }

    private static OlderForm form(Liberty liberty) {
        return switch (liberty) {
            case LINE_BREAK -> OlderForm.LINE_BREAK;
            case SHARED_LINE -> OlderForm.SHARED_LINE;
            case COMMA -> OlderForm.COMMA;
            case NAME -> OlderForm.NAME;
            case BARE_KEY -> OlderForm.BARE_KEY;
            case BLOCK_IN_OBJECT -> OlderForm.MAP_AS_BLOCK;
            case NUMBER -> OlderForm.NUMBER;
            case STRING -> OlderForm.STRING;
            case ESCAPED_QUOTE -> OlderForm.ESCAPED_QUOTE;
            case PERCENT_BRACE -> OlderForm.PERCENT_BRACE;
            case CHAINED_INDEX -> OlderForm.CHAINED_INDEX;
            case REPEATED_ARGUMENT -> OlderForm.REPEATED_ARGUMENT;
        };
    }

    private static String advice(Liberty liberty) {
        return switch (liberty) {
            case LINE_BREAK -> "Move this up to the line before, as in resource \"type\" \"name\" { or name = value.";
            case SHARED_LINE -> "Put each argument, block and closing brace on a line of its own.";
            case COMMA -> "Remove the comma. A line break separates arguments, and one comma separates elements.";
            case NAME -> "Write the name without quotes. A map's key may have them, as in tags = { \"a.b\" = value }.";
            case BARE_KEY -> "Put the key in quotes, as in { \"a.b\" = value }.";
            case BLOCK_IN_OBJECT -> "Write key = { ... }, with an equals sign.";
            case NUMBER -> "Write the number in decimal, with digits on both sides of any point, as in 31 or 0.5.";
            case STRING -> "Write \\n for a line break, and \\u001b or the like for any other control character.";
            case ESCAPED_QUOTE -> "Write the quotes without backslashes, as in \"${join(\",\", list)}\".";
            case PERCENT_BRACE -> "Write %%{ for the text %{, which now starts a directive.";
            case CHAINED_INDEX -> "Write the indexes in brackets, as in list[0][1].";
            case REPEATED_ARGUMENT ->
                "Set it once. Repeated lists and maps add up, and otherwise the last value counts.";
        };
    }
}
