package dev.slipway.contracts.planning;

import dev.slipway.contracts.work.ResourceObject;

/** A creation that was interrupted, so that its object may exist. A provider can tell by reading {@code object}. */
public record OpenIntent(String batch, String address, ResourceOrigin origin, ResourceObject object) {}
