package dev.slipway.contracts.planning;

import dev.slipway.contracts.work.ResourceObject;

/** A resource instance in the state. It is tainted until its provisioners have succeeded. */
public record StoredResource(String address, ResourceOrigin origin, ResourceObject object, boolean tainted) {}
