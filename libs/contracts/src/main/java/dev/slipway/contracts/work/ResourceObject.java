package dev.slipway.contracts.work;

/**
 * What a provider knows about one instance.
 *
 * @param privateData the provider's own notes, which nobody else reads
 */
public record ResourceObject(String attributes, long schemaVersion, String privateData) {}
