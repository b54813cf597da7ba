package dev.slipway.hcl.function;

import dev.slipway.hcl.value.Limits;
import dev.slipway.hcl.value.Text;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.BinaryOperator;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;

/** Functions on strings. */
final class StringFunctions {
    private static final Type STRING_LIST = Type.list(Type.STRING);

    private StringFunctions() {}

    static Builtin define(String name) {
        Parameter string = Parameter.STRING;
        return switch (name) {
            case "chomp" ->
                Builtin.ofString(text -> Text.trimTrailing(text, character -> character == '\n' || character == '\r'));
            case "lower" -> Builtin.ofString(text -> mapCharacters(text, Character::toLowerCase));
            case "upper" -> Builtin.ofString(text -> mapCharacters(text, Character::toUpperCase));
            case "title" -> Builtin.ofString(StringFunctions::title);
            case "strrev" -> Builtin.ofString(Graphemes::reverse);
            case "trimspace" -> Builtin.ofString(text -> Text.trimLeadingSpace(Text.trimTrailingSpace(text)));
            case "trim" -> edit(StringFunctions::trim);
            case "trimprefix" ->
                edit((text, prefix) -> text.startsWith(prefix) ? text.substring(prefix.length()) : text);
            case "trimsuffix" ->
                edit((text, suffix) ->
                        text.endsWith(suffix) ? text.substring(0, text.length() - suffix.length()) : text);
            case "startswith" -> test(String::startsWith).estimating(Estimates::startsWith);
            case "endswith" -> test(String::endsWith);
            case "strcontains" -> test(String::contains);
            case "format" ->
                Builtin.of(Type.STRING, Formatting::format, string, Parameter.ANY.orNull())
                        .estimating(Estimates::formatted)
                        .takingAtLeast(1);
            case "formatlist" ->
                Builtin.of(
                                STRING_LIST,
                                Formatting::formatList,
                                string,
                                Parameter.ANY.orNull().orUnknown())
                        .takingAtLeast(1);
            case "indent" -> Builtin.of(Type.STRING, StringFunctions::indent, Parameter.NUMBER, string);
            case "join" ->
                Builtin.of(Type.STRING, StringFunctions::join, string, Parameter.STRINGS)
                        .takingAtLeast(2);
            case "split" -> Builtin.of(STRING_LIST, StringFunctions::split, string, string);
            case "substr" ->
                Builtin.of(Type.STRING, StringFunctions::substring, string, Parameter.NUMBER, Parameter.NUMBER);
            case "replace" -> Builtin.of(Type.STRING, StringFunctions::replace, string, string, string);
            case "regex" ->
                Builtin.of(Type.DYNAMIC, RegularExpressions::first, string, string)
                        .estimating(arguments -> Value.unknownNotNull(RegularExpressions.matchType(arguments)));
            case "regexall" ->
                Builtin.of(Type.list(Type.DYNAMIC), RegularExpressions::all, string, string)
                        .estimating(
                                arguments -> Value.unknownNotNull(Type.list(RegularExpressions.matchType(arguments))));
            default -> throw Functions.notInFamily(name);
        };
    }

    private static Builtin edit(BinaryOperator<String> operation) {
        return Builtin.of(
                Type.STRING,
                arguments -> Value.of(operation.apply(arguments.string(0), arguments.string(1))),
                Parameter.STRING,
                Parameter.STRING);
    }

    private static Builtin test(BiPredicate<String, String> predicate) {
        return Builtin.of(
                Type.BOOL,
                arguments -> Value.of(predicate.test(arguments.string(0), arguments.string(1))),
                Parameter.STRING,
                Parameter.STRING);
    }

    /** One character at a time, as Terraform does: the upper case of a sharp s is not "SS". */
    private static String mapCharacters(String text, IntUnaryOperator change) {
        StringBuilder result = new StringBuilder(text.length());
        text.codePoints().map(change).forEach(result::appendCodePoint);
        return result.toString();
    }

    private static String title(String text) {
        StringBuilder result = new StringBuilder(text.length());
        boolean wordStart = true;
        for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
            int character = text.codePointAt(i);
            result.appendCodePoint(wordStart ? Character.toTitleCase(character) : character);
            wordStart = character < 0x80
                    ? !Character.isLetterOrDigit(character) && character != '_'
                    : Text.isSpace(character);
        }
        return result.toString();
    }

    private static String trim(String text, String characters) {
        BitSet members = new BitSet();
        characters.codePoints().forEach(members::set);
        IntPredicate unwanted = members::get;
        return Text.trimLeading(Text.trimTrailing(text, unwanted), unwanted);
    }

    private static Value indent(Arguments arguments) {
        int spaces = arguments.clampedInt(0);
        if (spaces < 0) {
            throw new FunctionException(0, "the number of spaces must not be negative");
        }
        arguments.limits().checkStringLength(spaces);
        return Value.of(replaceText(arguments.string(1), "\n", "\n" + " ".repeat(spaces), arguments.limits()));
    }

    private static Value join(Arguments arguments) {
        List<String> parts = new ArrayList<>();
        long length = 0;
        for (int i = 1; i < arguments.size(); i++) {
            parts.addAll(arguments.strings(i));
            length += arguments.get(i).textLength();
        }
        arguments
                .limits()
                .checkStringLength(
                        length + (parts.size() - 1L) * arguments.string(0).length());
        return Value.of(String.join(arguments.string(0), parts));
    }

    private static Value split(Arguments arguments) {
        String separator = arguments.string(0);
        String text = arguments.string(1);
        if (separator.isEmpty()) {
            arguments.limits().checkElements(text.codePointCount(0, text.length()));
            return Value.listOfStrings(
                    text.codePoints().mapToObj(Character::toString).toList());
        }
        List<String> parts = new ArrayList<>();
        int start = 0;
        for (int found = text.indexOf(separator); found >= 0; found = text.indexOf(separator, start)) {
            parts.add(text.substring(start, found));
            arguments.limits().checkElements(parts.size());
            start = found + separator.length();
        }
        parts.add(text.substring(start));
        return Value.listOfStrings(parts);
    }

    private static Value substring(Arguments arguments) {
        String text = arguments.string(0);
        int offset = arguments.clampedInt(1);
        int length = arguments.clampedInt(2);
        int start = offset < 0 ? Math.max(0, Graphemes.count(text) + offset) : offset;
        // In Terraform, a length of zero takes the rest too when the offset counts from the end.
        boolean toEnd = length < 0 || (length == 0 && offset < 0);
        return Value.of(Graphemes.slice(text, start, toEnd ? Integer.MAX_VALUE : length));
    }

    private static Value replace(Arguments arguments) {
        String search = arguments.string(1);
        if (search.length() > 1 && search.startsWith("/") && search.endsWith("/")) {
            return RegularExpressions.replace(arguments, search.substring(1, search.length() - 1));
        }
        return Value.of(replaceText(arguments.string(0), search, arguments.string(2), arguments.limits()));
    }

    private static String replaceText(String text, String search, String replacement, Limits limits) {
        if (search.isEmpty()) {
            limits.checkStringLength(text.length() + (text.length() + 1L) * replacement.length());
            StringBuilder result = new StringBuilder(replacement);
            text.codePoints()
                    .forEach(character -> result.appendCodePoint(character).append(replacement));
            return result.toString();
        }
        long length = text.length();
        for (int found = text.indexOf(search); found >= 0; found = text.indexOf(search, found + search.length())) {
            length += replacement.length() - search.length();
        }
        limits.checkStringLength(length);
        return text.replace(search, replacement);
    }
}
