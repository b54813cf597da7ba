package dev.slipway.executor.aws.route53;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The values of TXT and SPF records. A configuration writes one as Route 53 does, less the outer quotes: it may have
 * escapes, and {@code ""} or {@code " "} where one string ends and the next begins.
 */
final class TextValues {
    private static final int LONGEST_STRING = 255;
    /** A break between strings, or what stands for one byte. */
    private static final Pattern PART = Pattern.compile("(\" *\")|\\\\([0-3][0-7]{2})|\\\\?(.)", Pattern.DOTALL);

    private TextValues() {}

    /** As Route 53 takes it: quoted, split wherever a string would be too long, and with escapes for what is not ASCII. */
    static String quoted(String value) {
        return strings(value, TextValues::sent).stream().collect(Collectors.joining("\" \"", "\"", "\""));
    }

    static String unquoted(String value) {
        return value.length() > 1 && value.startsWith("\"") && value.endsWith("\"")
                ? value.substring(1, value.length() - 1)
                : value;
    }

    /** The strings that a resolver would get, a byte to a character. They are the same for every spelling of a value. */
    static List<String> meaning(String value) {
        return strings(value, part -> Character.toString(code(part)));
    }

    private static List<String> strings(String value, Function<MatchResult, String> spelling) {
        List<String> strings = new ArrayList<>();
        StringBuilder string = new StringBuilder();
        int bytes = 0;
        Matcher part = PART.matcher(new String(value.getBytes(UTF_8), ISO_8859_1));
        while (part.find()) {
            boolean isBreak = part.group(1) != null;
            if (isBreak || bytes == LONGEST_STRING) {
                strings.add(string.toString());
                string.setLength(0);
                bytes = 0;
            }
            if (!isBreak) {
                string.append(spelling.apply(part));
                bytes++;
            }
        }
        strings.add(string.toString());
        return strings;
    }

    private static String sent(MatchResult part) {
        int code = code(part);
        return code < ' ' || code > '~' ? "\\%03o".formatted(code) : part.group();
    }

    private static int code(MatchResult part) {
        return part.group(2) != null
                ? Integer.parseInt(part.group(2), 8)
                : part.group(3).charAt(0);
    }
}
