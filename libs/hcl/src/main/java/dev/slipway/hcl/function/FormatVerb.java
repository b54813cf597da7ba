package dev.slipway.hcl.function;

/**
 * One {@code %} sequence of a format string, such as {@code %-8.2f} or {@code %[2]s}.
 *
 * @param width 0 if absent
 * @param precision -1 if absent
 * @param argument counted from 1, or 0 for the one after the last used
 * @param end the offset just past the sequence
 */
record FormatVerb(String flags, int width, int precision, int argument, char letter, int end) {
    /** Reads the sequence whose percent sign is at {@code start}. */
    static FormatVerb parse(String format, int start) {
        int flagsEnd = skip(format, start + 1, "0#-+ ");
        int position = skip(format, flagsEnd, "0123456789");
        int width = number(format, flagsEnd, position);
        int precision = -1;
        if (format.startsWith(".", position)) {
            int digitsStart = position + 1;
            position = skip(format, digitsStart, "0123456789");
            precision = number(format, digitsStart, position);
        }
        int argument = 0;
        if (format.startsWith("[", position)) {
            int digitsEnd = skip(format, position + 1, "0123456789");
            argument = number(format, position + 1, digitsEnd);
            position = argument > 0 && format.startsWith("]", digitsEnd) ? digitsEnd + 1 : format.length();
        }
        if (position == format.length() || "vtbdoxXeEfgGsq".indexOf(format.charAt(position)) < 0) {
            throw new FunctionException(
                    0,
                    "the \"%\" at offset " + start + " does not start a known verb; for a percent sign, write \"%%\"");
        }
        return new FormatVerb(
                format.substring(start + 1, flagsEnd),
                width,
                precision,
                argument,
                format.charAt(position),
                position + 1);
    }

    boolean has(char flag) {
        return flags.indexOf(flag) >= 0;
    }

    private static int skip(String format, int start, String characters) {
        int position = start;
        while (position < format.length() && characters.indexOf(format.charAt(position)) >= 0) {
            position++;
        }
        return position;
    }

    private static int number(String format, int start, int end) {
        return start == end ? 0 : end - start > 9 ? Integer.MAX_VALUE : Integer.parseInt(format, start, end, 10);
    }
}
