package dev.slipway.contracts.api;

import java.util.Map;

/** An object in a stack's state, with its attributes as display text and sensitive ones masked. */
public record ObjectView(String address, String provider, boolean tainted, Map<String, String> attributes) {}
