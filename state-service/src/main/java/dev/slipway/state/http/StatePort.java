package dev.slipway.state.http;

import dev.slipway.operations.SecurePort;
import jakarta.inject.Singleton;

/** Gives this service its TLS settings. */
@Singleton
public final class StatePort extends SecurePort {}
