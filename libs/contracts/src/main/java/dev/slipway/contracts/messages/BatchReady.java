package dev.slipway.contracts.messages;

/**
 * On a pool's {@code steps} topic: this batch can be claimed.
 *
 * @param route the record's key
 */
public record BatchReady(int version, String batch, String pool, String route) implements Message {
    public static BatchReady of(String batch, String pool, String route) {
        return new BatchReady(VERSION, batch, pool, route);
    }
}
