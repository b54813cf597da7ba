package dev.slipway.contracts.messages;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;

/**
 * On a pool's {@code steps} topic: this batch can be claimed.
 *
 * @param route the record's key
 * @param run lets executors share their places between runs. Empty if the sender is of an earlier release.
 */
public record BatchReady(
        int version,
        String batch,
        String pool,
        String route,
        @JsonSetter(nulls = Nulls.AS_EMPTY) String run) implements Message {
    public static BatchReady of(String batch, String pool, String route, String run) {
        return new BatchReady(VERSION, batch, pool, route, run);
    }
}
