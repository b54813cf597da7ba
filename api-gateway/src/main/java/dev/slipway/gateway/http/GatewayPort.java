package dev.slipway.gateway.http;

import dev.slipway.operations.SecurePort;
import jakarta.inject.Singleton;

/** Gives this service its TLS settings. */
@Singleton
public final class GatewayPort extends SecurePort {}
