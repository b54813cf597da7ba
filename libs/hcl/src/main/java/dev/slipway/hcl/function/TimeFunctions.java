package dev.slipway.hcl.function;

import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Functions on timestamps, which are strings in the form of RFC 3339. */
final class TimeFunctions {
    private static final Pattern TIMESTAMP =
            Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?(Z|[+-]\\d\\d:\\d\\d)");
    private static final Pattern BEYOND_NANOSECONDS = Pattern.compile("(?<=\\.\\d{9})\\d+");
    private static final Pattern DURATION_PART =
            Pattern.compile("\\G(\\d{1,30}(?:\\.\\d{0,30})?|\\.\\d{1,30})(ns|us|\u00b5s|\u03bcs|ms|s|m|h)");
    private static final DateTimeFormatter RFC_3339 =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ssXXX", Locale.ROOT);

    private TimeFunctions() {}

    static Builtin define(String name) {
        Parameter string = Parameter.STRING;
        return switch (name) {
            case "timestamp" ->
                Builtin.of(
                        Type.STRING, arguments -> timestamp(arguments.context().time()));
            case "plantimestamp" ->
                Builtin.of(
                        Type.STRING, arguments -> timestamp(arguments.context().planTime()));
            case "timeadd" ->
                Builtin.of(
                        Type.STRING,
                        arguments ->
                                Value.of(RFC_3339.format(parse(arguments, 0).plusNanos(nanoseconds(arguments)))),
                        string,
                        string);
            case "timecmp" ->
                Builtin.of(
                        Type.NUMBER,
                        arguments -> Value.of(Integer.signum(parse(arguments, 0)
                                .toInstant()
                                .compareTo(parse(arguments, 1).toInstant()))),
                        string,
                        string);
            case "formatdate" ->
                Builtin.of(
                        Type.STRING,
                        arguments -> Value.of(DateFormatting.format(arguments, parse(arguments, 1))),
                        string,
                        string);
            default -> throw Functions.notInFamily(name);
        };
    }

    private static Value timestamp(Optional<Instant> time) {
        return time.map(instant -> Value.of(RFC_3339.format(instant.atOffset(ZoneOffset.UTC))))
                .orElse(Value.unknownNotNull(Type.STRING));
    }

    private static OffsetDateTime parse(Arguments arguments, int position) {
        String text = arguments.string(position);
        if (!TIMESTAMP.matcher(text).matches()) {
            throw new FunctionException(
                    position,
                    arguments.quote(text) + " is not an RFC 3339 timestamp, such as \"2030-01-31T12:00:00Z\"");
        }
        try {
            return OffsetDateTime.parse(BEYOND_NANOSECONDS.matcher(text).replaceFirst(""));
        } catch (DateTimeException e) {
            throw new FunctionException(position, arguments.quote(text) + " is not a date and time that exists");
        }
    }

    private static long nanoseconds(Arguments arguments) {
        String text = arguments.string(1);
        String unsigned = text.startsWith("-") || text.startsWith("+") ? text.substring(1) : text;
        Matcher part = DURATION_PART.matcher(unsigned);
        BigInteger total = BigInteger.ZERO;
        int end = 0;
        while (part.find()) {
            total = total.add(new BigDecimal(part.group(1))
                    .multiply(BigDecimal.valueOf(nanosecondsIn(part.group(2))))
                    .toBigInteger());
            end = part.end();
        }
        if (!unsigned.equals("0") && (end == 0 || end < unsigned.length() || total.bitLength() >= Long.SIZE)) {
            throw new FunctionException(
                    1,
                    arguments.quote(text)
                            + " is not a duration such as \"1h30m\"; the units are ns, us, ms, s, m and h, up to 292 years");
        }
        return text.startsWith("-") ? -total.longValueExact() : total.longValueExact();
    }

    private static long nanosecondsIn(String unit) {
        return switch (unit) {
            case "ns" -> 1L;
            case "ms" -> 1_000_000L;
            case "s" -> 1_000_000_000L;
            case "m" -> 60_000_000_000L;
            case "h" -> 3_600_000_000_000L;
            default -> 1_000L;
        };
    }
}
