package dev.slipway.executor.cloud;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.slipway.contracts.Json;
import java.io.UncheckedIOException;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/**
 * An object's private data. It is JSON in Base64, since Terraform's provider reads it after a {@code state pull}.
 *
 * @param account where the object was last seen
 * @param intent present while it is not known whether the object was made
 * @param unfit its creation was cut short, and only a new object can mend that
 */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
record Notes(
        @JsonProperty("slipway_account") @Nullable String account,
        @JsonProperty("slipway_intent") @Nullable Intent intent,
        @JsonProperty("slipway_unfit") boolean unfit) {
    static final Notes NONE = new Notes(null, null, false);

    /** Another provider's data, whatever its form, says nothing. */
    static Notes of(String privateData) {
        try {
            return requireNonNullElse(Json.read(Base64.getDecoder().decode(privateData), Notes.class), NONE);
        } catch (IllegalArgumentException | UncheckedIOException e) {
            return NONE;
        }
    }

    String encode() {
        return Base64.getEncoder().encodeToString(Json.text(this).getBytes(UTF_8));
    }
}
