package dev.slipway.hcl.function;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Refuses the patterns that RE2/J would compile until the heap or the stack ran out. Go refuses much the same ones, but
 * RE2/J does not multiply nested repeat counts as Go does.
 */
final class RegexBounds {
    private static final int MAX_REPEAT = 1000;
    private static final int MAX_NESTING = 200;
    private static final int MAX_LENGTH = 100_000;

    /** Of a part of a pattern: how often its most repeated part is repeated, and its length with repeats written out. */
    private record Extent(long repeats, long length) {
        static final Extent SINGLE = new Extent(1, 1);
    }

    private RegexBounds() {}

    static void check(String pattern, int argument) {
        Deque<Extent> enclosing = new ArrayDeque<>();
        Extent group = Extent.SINGLE;
        Extent last = Extent.SINGLE;
        int position = 0;
        while (position < pattern.length()) {
            char character = pattern.charAt(position);
            if (character == '(') {
                enclosing.push(group);
                group = Extent.SINGLE;
                last = Extent.SINGLE;
            } else if (character == ')' && !enclosing.isEmpty()) {
                last = group;
                group = enclosing.pop();
            } else if (character == '{') {
                long count = repeatCount(pattern, position + 1);
                last = new Extent(last.repeats() * count, Math.max(1, last.length() * (count - 1)));
            } else {
                last = Extent.SINGLE;
            }
            group = new Extent(Math.max(group.repeats(), last.repeats()), group.length() + last.length());
            if (group.repeats() > MAX_REPEAT || enclosing.size() > MAX_NESTING) {
                throw new FunctionException(
                        argument,
                        "a regular expression may repeat a part at most " + MAX_REPEAT + " times, and nest "
                                + MAX_NESTING + " deep");
            }
            if (Math.max(group.length(), pattern.length()) > MAX_LENGTH) {
                throw new FunctionException(
                        argument,
                        "a regular expression may have at most " + MAX_LENGTH
                                + " characters, with its repeats written out");
            }
            position = next(pattern, position);
        }
    }

    private static long repeatCount(String pattern, int start) {
        long largest = 1;
        long count = 0;
        for (int i = start; i < pattern.length(); i++) {
            char character = pattern.charAt(i);
            if (character != ',' && (character < '0' || character > '9')) {
                return character == '}' ? largest : 1;
            }
            count = character == ',' ? 0 : Math.min(Integer.MAX_VALUE, count * 10 + (character - '0'));
            largest = Math.max(largest, count);
        }
        return 1;
    }

    /** Steps over one character, an escape or a character class. */
    private static int next(String pattern, int start) {
        if (pattern.startsWith("\\x{", start)) {
            return start + 3;
        }
        if (pattern.charAt(start) != '[') {
            return start + (pattern.charAt(start) == '\\' ? 2 : 1);
        }
        int position = start + (pattern.startsWith("[^", start) ? 2 : 1);
        do {
            position += pattern.startsWith("\\", position) ? 2 : 1;
        } while (position < pattern.length() && pattern.charAt(position) != ']');
        return position + 1;
    }
}
