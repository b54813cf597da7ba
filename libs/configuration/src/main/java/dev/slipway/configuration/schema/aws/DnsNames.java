package dev.slipway.configuration.schema.aws;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.hcl.value.Value;
import java.util.Locale;
import java.util.regex.Pattern;

/** The names and zone ids of Route 53, which has several spellings for each. */
public final class DnsNames {
    private static final Pattern PART = Pattern.compile("\\\\([0-3][0-7]{2})|.", Pattern.DOTALL);
    private static final Pattern PLAIN = Pattern.compile("[a-z0-9_*-]");

    private DnsNames() {}

    /** In lower case, with no final dot, and with octal escapes for just the bytes that need them. */
    public static String canonical(String name) {
        String bytes = new String(name.getBytes(UTF_8), ISO_8859_1);
        return PART.matcher(bytes.endsWith(".") ? bytes.substring(0, bytes.length() - 1) : bytes)
                .replaceAll(part -> {
                    int code = part.group(1) == null ? part.group().charAt(0) : Integer.parseInt(part.group(1), 8);
                    String lower = Character.toString(code).toLowerCase(Locale.ROOT);
                    return PLAIN.matcher(lower).matches() || part.group().equals(".")
                            ? lower
                            : "\\\\%03o".formatted(code);
                });
    }

    public static String zoneId(String written) {
        return written.replaceFirst("^/hostedzone/", "");
    }

    static boolean sameName(Value one, Value other) {
        return canonical(one.asString()).equals(canonical(other.asString()));
    }

    static boolean sameZone(Value one, Value other) {
        return zoneId(one.asString()).equals(zoneId(other.asString()));
    }

    /** The id becomes part of a URL's path. */
    static boolean isZoneId(Value written) {
        return zoneId(written.asString()).matches("[A-Za-z0-9]{1,32}");
    }
}
