package dev.slipway.hcl.function;

import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** The format strings of {@code formatdate}. */
final class DateFormatting {
    private DateFormatting() {}

    static String format(Arguments arguments, OffsetDateTime time) {
        String format = arguments.string(0);
        StringBuilder result = new StringBuilder();
        boolean quoted = false;
        int position = 0;
        while (position < format.length()) {
            char character = format.charAt(position);
            int end = position + 1;
            if (format.startsWith("''", position)) {
                result.append('\'');
                end++;
            } else if (character == '\'') {
                quoted = !quoted;
            } else if (quoted || character >= 0x80 || !Character.isLetter(character)) {
                result.append(character);
            } else {
                while (end < format.length() && format.charAt(end) == character) {
                    end++;
                }
                result.append(field(format.substring(position, end), time, arguments));
            }
            position = end;
        }
        if (quoted) {
            throw new FunctionException(0, "a literal has no closing \"'\"");
        }
        return result.toString();
    }

    private static String field(String verb, OffsetDateTime time, Arguments arguments) {
        String pattern = switch (verb) {
            case "M", "MM", "MMM", "MMMM", "EEE", "EEEE", "m", "mm", "s", "ss" -> verb;
            case "YY", "YYYY" -> verb.replace('Y', 'u');
            case "D", "DD" -> verb.replace('D', 'd');
            case "h", "hh" -> verb.replace('h', 'H');
            case "H", "HH" -> verb.replace('H', 'h');
            case "AA" -> time.getHour() < 12 ? "'AM'" : "'PM'";
            case "aa" -> time.getHour() < 12 ? "'am'" : "'pm'";
            case "Z" -> "XXX";
            case "ZZZ" -> time.getOffset().equals(ZoneOffset.UTC) ? "'UTC'" : "xx";
            case "ZZZZ" -> "xx";
            case "ZZZZZ" -> "xxx";
            default ->
                throw new FunctionException(
                        0, arguments.quote(verb) + " is not a date verb; literal letters go between single quotes");
        };
        return DateTimeFormatter.ofPattern(pattern, Locale.US).format(time);
    }
}
