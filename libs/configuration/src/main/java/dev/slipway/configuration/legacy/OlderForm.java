package dev.slipway.configuration.legacy;

import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The kinds of Terraform 0.11 form. Each place gets a warning, and {@link #summarize} keeps one for each kind. */
public enum OlderForm {
    QUOTED_TYPE("quoted type"),
    QUOTED_REFERENCE("quoted reference"),
    QUOTED_KEYWORD("quoted keyword"),
    IGNORE_EVERYTHING("wildcard in ignore_changes"),
    RESERVED_VARIABLE("variable with a reserved name"),
    KEY_FILE("key given by its path"),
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
    BOOL_AS_NUMBER("bool used as a number"),
    REPEATED_ARGUMENT("argument set twice"),
    LINE_BREAK("line break before a brace or a value"),
    SHARED_LINE("several items on one line"),
    COMMA("extra comma"),
    NAME("quoted or dotted name"),
    LITERAL("older number or string"),
    CHAINED_INDEX("dotted indexes in a row"),
    VARIABLE_FILE("older syntax in a variable file");

    private static final String PREFIX = "Terraform 0.11 form: ";

    private final String description;

    OlderForm(String description) {
        this.description = description;
    }

    /** The warning for one place. The advice shows the modern spelling. */
    public Diagnostic at(SourceRange range, String advice) {
        return Diagnostic.warning(PREFIX + description, advice, range);
    }

    /** The same diagnostics, but of each kind of older form only the first, which counts the others. */
    public static List<Diagnostic> summarize(List<Diagnostic> diagnostics) {
        Map<String, Integer> places = new HashMap<>();
        diagnostics.stream().filter(OlderForm::is).forEach(found -> places.merge(found.summary(), 1, Integer::sum));
        List<Diagnostic> kept = new ArrayList<>();
        for (Diagnostic found : diagnostics) {
            Integer count = is(found) ? places.remove(found.summary()) : Integer.valueOf(1);
            if (count != null) {
                kept.add(count == 1 ? found : withOthers(found, count - 1));
            }
        }
        return List.copyOf(kept);
    }

    private static boolean is(Diagnostic diagnostic) {
        return !diagnostic.isError() && diagnostic.summary().startsWith(PREFIX);
    }

    private static Diagnostic withOthers(Diagnostic first, int others) {
        String count = others == 1 ? " There is 1 more place" : " There are " + others + " more places";
        return Diagnostic.warning(first.summary(), first.detail() + count + " like this.", first.range());
    }
}
