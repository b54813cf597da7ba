package dev.slipway.cli.local;

/**
 * An OpenSSH server on loopback that stands in for a machine.
 *
 * @param hostKey its public key, as a line of {@code known_hosts} has it after the name
 */
public record SandboxHost(String name, String address, int port, String hostKey) {}
