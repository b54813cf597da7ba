package dev.slipway.executor.cloud;

import java.time.Instant;

/**
 * A creation that is stored before the cloud hears of it.
 *
 * @param token 24 hexadecimal digits, which are the same for every executor that takes this creation up, and differ for
 *     any other. It is the client token, and the value of the {@link #TAG}.
 * @param note what {@link CloudType#prepare} gave
 * @param storedAt by the executor's clock, just before the last launch
 */
public record Intent(String token, String note, Instant storedAt) {
    /** The key under which an object carries the token. It is not among the tags that a user sees. */
    public static final String TAG = "slipway:intent";
}
