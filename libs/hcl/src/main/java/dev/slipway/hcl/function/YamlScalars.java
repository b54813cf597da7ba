package dev.slipway.hcl.function;

import dev.slipway.hcl.value.BoolValue;
import dev.slipway.hcl.value.NumberValue;
import dev.slipway.hcl.value.Numbers;
import dev.slipway.hcl.value.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a YAML scalar means to Terraform, which follows neither YAML 1.1 nor 1.2 exactly. */
final class YamlScalars {
    static final String TAG_PREFIX = "tag:yaml.org,2002:";
    private static final Pattern NOT_FINITE = Pattern.compile("[-+]?\\.(inf|Inf|INF)|\\.(nan|NaN|NAN)");
    private static final Pattern RADIX_INTEGER = Pattern.compile("0x[0-9a-fA-F]{1,16}|0o[0-7]{1,22}");
    private static final Pattern TIMESTAMP = Pattern.compile(
            "(\\d{4})-(\\d\\d?)-(\\d\\d?)(?:([Tt ])(\\d\\d?):(\\d\\d?):(\\d\\d?)(?:\\.\\d+)?(Z|[+-]\\d\\d:\\d\\d)?)?");

    private YamlScalars() {}

    /** Empty if the tag is unknown or does not fit, or for {@code .nan}. */
    static Optional<Value> read(String text, @Nullable String tag, boolean plain) {
        if (plain && tag == null && NOT_FINITE.matcher(text).matches()) {
            return text.toLowerCase(Locale.ROOT).endsWith("inf")
                    ? Optional.of(Value.of(Numbers.infinity(text.startsWith("-") ? -1 : 1)))
                    : Optional.empty();
        }
        if (tag == null) {
            return Optional.of(plain ? resolve(text) : Value.of(text));
        }
        return switch (tag.startsWith(TAG_PREFIX) ? tag.substring(TAG_PREFIX.length()) : "") {
            case "str", "binary" -> Optional.of(Value.of(text));
            case "int", "float" ->
                plain ? Optional.of(resolve(text)).filter(NumberValue.class::isInstance) : Optional.of(Value.of(text));
            case "bool" -> Optional.of(resolve(text)).filter(BoolValue.class::isInstance);
            case "null" -> Optional.of(Value.nullValue());
            case "timestamp" -> timestamp(text);
            default -> Optional.empty();
        };
    }

    private static Value resolve(String text) {
        return switch (text) {
            case "", "~", "null", "Null", "NULL" -> Value.nullValue();
            case "y", "Y", "yes", "Yes", "YES", "true", "True", "TRUE", "on", "On", "ON" -> Value.of(true);
            case "n", "N", "no", "No", "NO", "false", "False", "FALSE", "off", "Off", "OFF" -> Value.of(false);
            default ->
                "+-.0123456789".indexOf(text.charAt(0)) < 0
                        ? Value.of(text)
                        : timestamp(text).or(() -> number(text)).orElse(Value.of(text));
        };
    }

    private static Optional<Value> number(String text) {
        if (RADIX_INTEGER.matcher(text).matches()) {
            return Optional.of(
                    Value.of(new BigDecimal(new BigInteger(text.substring(2), text.charAt(1) == 'x' ? 16 : 8))));
        }
        return Numbers.parse(text).map(Value::of);
    }

    private static Optional<Value> timestamp(String text) {
        Matcher fields = TIMESTAMP.matcher(text);
        if (!fields.matches()
                || (fields.group(4) != null && fields.group(4).equals(" ") != (fields.group(8) == null))) {
            return Optional.empty();
        }
        try {
            OffsetDateTime time = LocalDate.of(field(fields, 1), field(fields, 2), field(fields, 3))
                    .atTime(field(fields, 5), field(fields, 6), field(fields, 7))
                    .atOffset(ZoneOffset.of(Objects.requireNonNullElse(fields.group(8), "Z")));
            return Optional.of(Value.of(DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time)));
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    private static int field(Matcher fields, int group) {
        return Integer.parseInt(Objects.requireNonNullElse(fields.group(group), "0"));
    }
}
