package dev.slipway.contracts.bundle;

/** A store of byte strings, each named by its content. */
public interface Blobs {
    String put(byte[] content);

    byte[] get(String id);
}
