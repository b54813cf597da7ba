package dev.slipway.configuration.legacy;

import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The kinds of Terraform 0.11 form. Each place gets a warning, and {@link #summarize} keeps one for each kind. */
public enum OlderForm {
    QUOTED_TYPE("quoted type"),
    QUOTED_REFERENCE("quoted reference"),
    QUOTED_KEYWORD("quoted keyword"),
    IGNORE_EVERYTHING("wildcard in ignore_changes"),
    RESERVED_VARIABLE("variable with a reserved name"),
    KEY_FILE("key given by its path"),
    DESTROY_REFERENCE("destroy-time provisioner that reads more than self"),
    NO_HOST("connection with no host"),
    LIST_FUNCTION("list()"),
    MAP_FUNCTION("map()"),
    REPLACE_OVER_LIST("replace() over a list"),
    LIST_IN_BRACKETS("list inside brackets"),
    MAP_AS_BLOCK("argument written as a block"),
    BLOCK_AS_ARGUMENT("block written as an argument"),
    NESTED_LABELS("labels written as nested blocks"),
    TEMPLATE_FILE("template_file"),
    MISSING_INDEX("counted resource without an index"),
    NEEDLESS_INDEX("index on a single resource"),
    COUNT_ATTRIBUTE("count as an attribute"),
    INDEX_WITHOUT_COUNT("count.index without count"),
    OUTPUT_NAME("output whose name is not an identifier"),
    BARE_SOURCE("module path without ./"),
    STRING_AS_LIST("string in place of a list"),
    DESCRIPTION("interpolation in a description"),
    NO_EFFECT("setting with no effect"),
    BOOL_AS_NUMBER("bool used as a number"),
    NUMBER_AS_BOOL("number used as a bool"),
    REPEATED_ARGUMENT("argument set twice"),
    LINE_BREAK("line break before a brace or a value"),
    SHARED_LINE("several items on one line"),
    COMMA("extra comma"),
    NAME("quoted or dotted name"),
    BARE_KEY("key without its quotes"),
    NUMBER("older spelling of a number"),
    STRING("older escape or line break in a string"),
    ESCAPED_QUOTE("escaped quotes in an interpolation"),
    PERCENT_BRACE("unescaped %{"),
    CHAINED_INDEX("dotted indexes in a row");

    private static final String PREFIX = "Terraform 0.11 form: ";
    private static final Pattern OTHERS = Pattern.compile(" There (?:is|are) (\\d{1,9}) more places? like this\\.$");

    private final String description;

    OlderForm(String description) {
        this.description = description;
    }

    /** The warning for one place. The advice shows the modern spelling. */
    public Diagnostic at(SourceRange range, String advice) {
        return Diagnostic.warning(PREFIX + description, advice, range);
    }

    /**
     * The same diagnostics, but of each kind of older form only the first, which counts the others. Lists that have been
     * through this may be joined and go through it again.
     */
    public static List<Diagnostic> summarize(List<Diagnostic> diagnostics) {
        Map<String, Integer> places = new HashMap<>();
        diagnostics.stream()
                .filter(OlderForm::is)
                .forEach(found -> places.merge(found.summary(), places(found), Integer::sum));
        List<Diagnostic> kept = new ArrayList<>();
        for (Diagnostic found : diagnostics) {
            if (!is(found)) {
                kept.add(found);
            } else if (places.containsKey(found.summary())) {
                kept.add(standingFor(places.remove(found.summary()), found));
            }
        }
        return List.copyOf(kept);
    }

    static Diagnostic standingFor(int places, Diagnostic first) {
        String others = switch (places) {
            case 1 -> "";
            case 2 -> " There is 1 more place like this.";
            default -> " There are " + (places - 1) + " more places like this.";
        };
        return Diagnostic.warning(
                first.summary(), OTHERS.matcher(first.detail()).replaceFirst("") + others, first.range());
    }

    public static boolean is(Diagnostic diagnostic) {
        return !diagnostic.isError() && diagnostic.summary().startsWith(PREFIX);
    }

    private static int places(Diagnostic warning) {
        Matcher others = OTHERS.matcher(warning.detail());
        return others.find() ? Integer.parseInt(others.group(1)) + 1 : 1;
    }
}
