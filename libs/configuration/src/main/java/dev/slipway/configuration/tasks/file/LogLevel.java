package dev.slipway.configuration.tasks.file;

/** How much {@code start} prints, from the most to the least. */
public enum LogLevel {
    TRACE,
    DEBUG,
    INFO,
    WARN,
    ERR
}
