package dev.slipway.hcl.function;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.slipway.hcl.value.Limits;
import dev.slipway.hcl.value.Steps;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Regular expressions with Go's syntax and Go's rules for successive matches and replacements. */
final class RegularExpressions {
    private RegularExpressions() {}

    static Value first(Arguments arguments) {
        Pattern pattern = compileForCapture(arguments);
        Matcher matcher = pattern.matcher(arguments.string(1));
        if (!matcher.find()) {
            throw new FunctionException("the pattern did not match any part of the string");
        }
        return captured(pattern, matcher::group);
    }

    static Value all(Arguments arguments) {
        Pattern pattern = compileForCapture(arguments);
        List<Value> matches = new ArrayList<>();
        forEachMatch(pattern, arguments.string(1), matcher -> {
            matches.add(captured(pattern, matcher::group));
            arguments.limits().checkElements(matches.size());
        });
        return Value.list(captured(pattern, group -> "").type(), matches);
    }

    /** The type of one match, which only the pattern decides. */
    static Type matchType(Arguments arguments) {
        return arguments.get(0).isKnown()
                ? captured(compileForCapture(arguments), group -> "").type()
                : Type.DYNAMIC;
    }

    static Value replace(Arguments arguments, String expression) {
        Pattern pattern = compile(arguments, expression, 1);
        String text = arguments.string(0);
        StringBuilder result = new StringBuilder();
        int[] copied = {0};
        forEachMatch(pattern, text, matcher -> {
            result.append(text, copied[0], matcher.start());
            expand(arguments.string(2), matcher, result, arguments.limits());
            copied[0] = matcher.end();
        });
        return Value.of(result.append(text, copied[0], text.length()).toString());
    }

    private static Pattern compileForCapture(Arguments arguments) {
        Pattern pattern = compile(arguments, arguments.string(0), 0);
        int named = pattern.namedGroups().size();
        if (named > 0 && named < pattern.groupCount()) {
            throw new FunctionException(0, "a pattern cannot mix named and unnamed groups");
        }
        return pattern;
    }

    private static Pattern compile(Arguments arguments, String expression, int position) {
        RegexBounds.check(expression, position);
        // The text comes second in regex() and first in replace(). Each character may meet every part of the pattern.
        long text = arguments.get(1 - position).textLength();
        arguments.context().spend(Steps.SETUP + 4L * expression.length() + text * (4 + expression.length() / 16));
        try {
            return Pattern.compile(expression);
        } catch (PatternSyntaxException e) {
            throw new FunctionException(
                    position,
                    "invalid regular expression" + arguments.explain(e.getDescription() + " in " + e.getPattern()));
        }
    }

    /** Go ignores an empty match that touches the match before it. */
    private static void forEachMatch(Pattern pattern, String text, Consumer<Matcher> action) {
        Matcher matcher = pattern.matcher(text);
        int previousEnd = -1;
        int from = 0;
        while (from <= text.length() && matcher.find(from)) {
            int end = matcher.end();
            boolean empty = matcher.start() == end;
            if (!empty || end != previousEnd) {
                action.accept(matcher);
            }
            previousEnd = end;
            from = !empty ? end : end + (end < text.length() ? Character.charCount(text.codePointAt(end)) : 1);
        }
    }

    private static Value captured(Pattern pattern, IntFunction<@Nullable String> groups) {
        List<Value> values = new ArrayList<>();
        for (int group = 0; group <= pattern.groupCount(); group++) {
            String text = groups.apply(group);
            values.add(text == null ? Value.nullOf(Type.STRING) : Value.of(text));
        }
        if (pattern.namedGroups().isEmpty()) {
            return values.size() == 1 ? values.getFirst() : Value.tuple(values.subList(1, values.size()));
        }
        Map<String, Value> named = new HashMap<>();
        pattern.namedGroups().forEach((name, group) -> named.put(name, values.get(group)));
        return Value.object(named);
    }

    /** In a replacement, {@code $1}, {@code $name} and their braced forms stand for groups, and {@code $$} for "$". */
    private static void expand(String template, Matcher matcher, StringBuilder result, Limits limits) {
        int position = 0;
        while (position < template.length()) {
            boolean braced = template.startsWith("${", position);
            int nameStart = position + (braced ? 2 : 1);
            int nameEnd = nameStart;
            while (template.charAt(position) == '$'
                    && nameEnd < template.length()
                    && (Character.isLetterOrDigit(template.charAt(nameEnd)) || template.charAt(nameEnd) == '_')) {
                nameEnd++;
            }
            if (nameEnd > nameStart && (!braced || template.startsWith("}", nameEnd))) {
                result.append(group(matcher, template.substring(nameStart, nameEnd)));
                position = nameEnd + (braced ? 1 : 0);
            } else {
                result.append(template.charAt(position));
                position += template.startsWith("$$", position) ? 2 : 1;
            }
            limits.checkStringLength(result.length());
        }
    }

    private static String group(Matcher matcher, String name) {
        boolean numeric = name.length() < 9
                && name.chars().allMatch(digit -> digit >= '0' && digit <= '9')
                && (name.length() == 1 || name.charAt(0) != '0');
        int group = numeric
                ? Integer.parseInt(name)
                : matcher.pattern().namedGroups().getOrDefault(name, Integer.MAX_VALUE);
        return group > matcher.groupCount() ? "" : Objects.requireNonNullElse(matcher.group(group), "");
    }
}
