package dev.slipway.configuration.schema.openstack;

import dev.slipway.configuration.schema.AttributeSchema;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** IP addresses and ranges, which have several spellings. No name is ever looked up. */
public final class Prefixes {
    private static final String OCTET = "(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
    private static final Pattern FORM =
            Pattern.compile("(" + OCTET + "(?:\\." + OCTET + "){3}|[0-9a-fA-F]*:[0-9a-fA-F:.]+)(?:/(\\d{1,3}))?");

    private Prefixes() {}

    /** One spelling, always with a length. Empty if the text is neither an address nor a range. */
    public static Optional<String> canonical(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        int bits = text.contains(":") ? 128 : 32;
        int length = parts.group(2) == null ? bits : Integer.parseInt(parts.group(2));
        try {
            // In brackets it can only be a literal.
            String address = bits == 32
                    ? parts.group(1)
                    : InetAddress.getByName("[" + parts.group(1) + "]").getHostAddress();
            return length <= bits ? Optional.of(address + "/" + length) : Optional.empty();
        } catch (UnknownHostException e) {
            return Optional.empty();
        }
    }

    public static boolean same(String one, String other) {
        return canonical(one).orElse(one).equals(canonical(other).orElse(other));
    }

    static AttributeSchema range(AttributeSchema text) {
        return spelled(text)
                .checked(
                        value -> value.asString().isEmpty()
                                || canonical(value.asString()).isPresent(),
                        "must be a range of addresses such as \"10.0.0.0/8\" or \"::/0\"");
    }

    static AttributeSchema address(AttributeSchema text) {
        return spelled(text)
                .checked(
                        value -> value.asString().isEmpty()
                                || (!value.asString().contains("/")
                                        && canonical(value.asString()).isPresent()),
                        "must be an IP address");
    }

    private static AttributeSchema spelled(AttributeSchema text) {
        return text.sameWhen((stored, configured) -> same(stored.asString(), configured.asString()));
    }
}
