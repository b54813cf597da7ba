package dev.slipway.executor.plugin.process;

import java.time.Duration;

/**
 * How long a plugin is waited for.
 *
 * @param idle how long a process is kept when no step uses it
 * @param start until its handshake
 * @param silence how long it may leave health checks unanswered
 * @param stop how long a change may go on after a cancellation
 */
public record Patience(Duration idle, Duration start, Duration silence, Duration stop) {
    public static final Patience USUAL =
            new Patience(Duration.ofSeconds(15), Duration.ofMinutes(2), Duration.ofMinutes(1), Duration.ofSeconds(20));
}
