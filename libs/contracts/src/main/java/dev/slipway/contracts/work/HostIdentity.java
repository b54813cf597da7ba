package dev.slipway.contracts.work;

/**
 * What a host showed of itself, stored before anything is launched on it.
 *
 * @param hostKey in the form of an {@code authorized_keys} line, without a comment
 * @param bootId changes when the host boots
 */
public record HostIdentity(String endpoint, String hostKey, String bootId) {}
