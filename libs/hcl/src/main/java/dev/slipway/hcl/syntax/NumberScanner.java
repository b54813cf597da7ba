package dev.slipway.hcl.syntax;

import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.value.Numbers;
import dev.slipway.hcl.value.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads number literals. */
final class NumberScanner {
    private static final Pattern HEXADECIMAL = Pattern.compile("0[xX](\\p{XDigit}{1,16}+)(?![\\w-])");

    private final Cursor cursor;

    NumberScanner(Cursor cursor) {
        this.cursor = cursor;
    }

    static boolean isDigit(int character) {
        return character >= '0' && character <= '9';
    }

    boolean atNumber() {
        return isDigit(cursor.peek())
                || (cursor.peek() == '.'
                        && isDigit(cursor.charAt(cursor.position + 1))
                        && cursor.liberties.take(Liberty.NUMBER));
    }

    Expression number() {
        int start = cursor.position;
        if (cursor.charAt(start) == '0') {
            Matcher hexadecimal = HEXADECIMAL.matcher(cursor.text).region(start, cursor.text.length());
            if (hexadecimal.lookingAt() && cursor.liberties.take(Liberty.NUMBER, start, hexadecimal.end())) {
                cursor.advance(hexadecimal.end() - start);
                BigDecimal number = new BigDecimal(new BigInteger(hexadecimal.group(1), 16));
                return new Expression.Literal(Value.of(number), cursor.rangeFrom(start));
            }
        }
        int end = end(start);
        boolean endsInPoint = cursor.charAt(end) == '.'
                && " \t\r\n,]}".indexOf(cursor.charAt(end + 1)) >= 0
                && cursor.liberties.take(Liberty.NUMBER, start, end + 1);
        return decimal(endsInPoint ? end + 1 : end);
    }

    /** The number after a dot, as in {@code list.0}. */
    Expression index() {
        int start = cursor.position;
        int end = end(start);
        int point = cursor.text.indexOf('.', start, end);
        if (point < 0) {
            return decimal(end);
        }
        if (cursor.liberties.take(Liberty.CHAINED_INDEX, start, end)) {
            return decimal(point);
        }
        throw DiagnosticException.error(
                "Invalid legacy index syntax",
                "Two dotted indexes cannot follow each other. Write them in brackets, as in [0][1].",
                decimal(end).range());
    }

    /** Where the digits, points and exponents stop, or where there are too many of them to be a number. */
    private int end(int start) {
        int end = start;
        for (int next = start, points = 0; points <= 4; ) {
            int character = cursor.charAt(next);
            int sign = cursor.charAt(next + 1) == '+' || cursor.charAt(next + 1) == '-' ? 1 : 0;
            if (isDigit(character)) {
                end = ++next;
            } else if (character == '.') {
                next++;
                points++;
            } else if ((character == 'e' || character == 'E') && isDigit(cursor.charAt(next + sign + 1))) {
                next += sign + 1;
            } else {
                break;
            }
        }
        return end;
    }

    private Expression decimal(int end) {
        int start = cursor.position;
        cursor.advance(end - start);
        SourceRange range = cursor.rangeFrom(start);
        BigDecimal number = Numbers.parse(cursor.text.substring(start, end))
                .orElseThrow(() -> DiagnosticException.error(
                        "Invalid number literal",
                        "A number has at most one point, and " + Numbers.MAX_DIGITS
                                + " digits on each side of it. An address or a version needs quotes.",
                        range));
        return new Expression.Literal(Value.of(number), range);
    }
}
