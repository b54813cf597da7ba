package dev.slipway.contracts.access;

import dev.slipway.contracts.crypto.Sealer;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A token is {@code slw_ID_SECRET}. The prefix is for secret scanners, and the id says which token to revoke. */
public final class TokenText {
    /** The hexadecimal digits of a secret. */
    public static final int SECRET_LENGTH = 64;

    private static final Pattern FORM = Pattern.compile("slw_([0-9a-f]{16})_[0-9a-f]{64}");

    private TokenText() {}

    public static String newId() {
        return HexFormat.of().formatHex(Sealer.randomBytes(8));
    }

    public static String newSecret() {
        return HexFormat.of().formatHex(Sealer.randomBytes(SECRET_LENGTH / 2));
    }

    public static String generate(String id) {
        return "slw_" + id + "_" + newSecret();
    }

    /** Absent if the text is no token. */
    public static Optional<String> idOf(String text) {
        Matcher token = FORM.matcher(text);
        return token.matches() ? Optional.of(token.group(1)) : Optional.empty();
    }

    /** The text with each token's id in place of the token. */
    public static String withoutSecrets(String text) {
        return FORM.matcher(text).replaceAll("$1");
    }
}
