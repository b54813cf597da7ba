package dev.slipway.contracts.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** The hashes from which ids and keys derive. */
public final class Digests {
    private Digests() {}

    public static byte[] sha256(byte[] content) {
        try {
            return Algorithms.sha256(content.length).digest(content);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("SHA-256 is not available", e);
        }
    }

    public static byte[] hmac(byte[] key, byte[] content) {
        try {
            Mac mac = Algorithms.hmacSha256(content.length);
            mac.init(new SecretKeySpec(key, "HmacSHA256"));
            return mac.doFinal(content);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("HMAC-SHA-256 is not available", e);
        }
    }

    /** 24 hexadecimal digits that are the same whenever the parts are. */
    public static String id(String... parts) {
        return HexFormat.of().formatHex(sha256(String.join("\0", parts).getBytes(UTF_8)), 0, 12);
    }

    /** Whether an {@code Authorization} header carries the token, in a time that does not depend on the token. */
    public static boolean bears(@Nullable String authorization, String token) {
        String scheme = "Bearer ";
        return authorization != null
                && authorization.regionMatches(true, 0, scheme, 0, scheme.length())
                && MessageDigest.isEqual(
                        sha256(authorization.substring(scheme.length()).strip().getBytes(UTF_8)),
                        sha256(token.getBytes(UTF_8)));
    }
}
