package dev.slipway.executor.openstack.compute;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.configuration.schema.ArgumentRules;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;

/** An instance's {@code user_data}, of which the state has only the SHA-1, as in Terraform's. */
final class UserData {
    private UserData() {}

    static String digest(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Text that is Base64 already is not encoded twice. */
    static String encoded(String text) {
        return Base64.getEncoder()
                .encodeToString(ArgumentRules.decodeBase64(text).orElseGet(() -> text.getBytes(UTF_8)));
    }
}
