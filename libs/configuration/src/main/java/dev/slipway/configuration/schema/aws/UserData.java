package dev.slipway.configuration.schema.aws;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.configuration.schema.ArgumentRules;
import dev.slipway.configuration.schema.Attributes;
import java.util.Arrays;

/** The bytes that a machine gets from {@code user_data} or {@code user_data_base64}. */
public final class UserData {
    static final int MOST_BYTES = 16_384;

    private UserData() {}

    public static boolean isKnown(Attributes machine) {
        return machine.isKnown("user_data") && machine.isKnown("user_data_base64");
    }

    /** As in Terraform, a {@code user_data} that is valid Base64 counts as encoded already. */
    public static byte[] of(Attributes machine) {
        String text = machine.findString("user_data").orElseGet(() -> machine.string("user_data_base64"));
        return ArgumentRules.decodeBase64(text).orElseGet(() -> text.getBytes(UTF_8));
    }

    public static boolean same(Attributes one, Attributes other) {
        return Arrays.equals(of(one), of(other));
    }
}
