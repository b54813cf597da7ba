package dev.slipway.configuration.tasks.file;

/**
 * How {@code start} logs to the system too.
 *
 * @param facility a valid one, in capitals, such as {@code LOCAL0}
 */
public record Syslog(String facility, String name) {}
