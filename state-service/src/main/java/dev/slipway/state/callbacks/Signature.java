package dev.slipway.state.callbacks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.contracts.crypto.Digests;
import dev.slipway.contracts.state.RefusedException;
import java.time.Instant;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Map;

/** Signs a body in two ways, as Standard Webhooks and as GitHub do, since most receivers can check one of them. */
final class Signature {
    private static final String KEY_PREFIX = "whsec_";
    private static final int SHORTEST_KEY = 16;
    private static final int LONGEST_KEY = 256;

    private final byte[] written;
    private final byte[] key;

    /** Refuses a secret that cannot be used, or is too short to be one. */
    Signature(String secret) {
        this.written = secret.getBytes(UTF_8);
        try {
            this.key = secret.startsWith(KEY_PREFIX)
                    ? Base64.getDecoder().decode(secret.substring(KEY_PREFIX.length()))
                    : written;
        } catch (IllegalArgumentException e) {
            throw unusable();
        }
        if (key.length < SHORTEST_KEY || key.length > LONGEST_KEY) {
            throw unusable();
        }
    }

    Map<String, String> headers(String id, Instant now, String body) {
        String time = Long.toString(now.getEpochSecond());
        byte[] timed = Digests.hmac(key, (id + "." + time + "." + body).getBytes(UTF_8));
        return Map.of(
                "webhook-id",
                id,
                "webhook-timestamp",
                time,
                "webhook-signature",
                "v1," + Base64.getEncoder().encodeToString(timed),
                "X-Hub-Signature-256",
                "sha256=" + HexFormat.of().formatHex(Digests.hmac(written, body.getBytes(UTF_8))));
    }

    private static RefusedException unusable() {
        return new RefusedException(
                400,
                "bad_request",
                "A callback's secret has " + SHORTEST_KEY + " to " + LONGEST_KEY
                        + " bytes, as text, or in Base64 after " + KEY_PREFIX + ".");
    }
}
