package dev.slipway.cli.start;

import dev.slipway.cli.shell.Printable;
import dev.slipway.configuration.tasks.file.LogLevel;
import dev.slipway.contracts.Json;
import java.io.PrintWriter;
import java.time.Clock;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** The log of {@code start}, in the layout of HashiCorp's programs, so that what reads theirs reads this one. */
final class Log implements AutoCloseable {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSXX", Locale.ROOT);
    private static final Pattern BARE = Pattern.compile("[\\w./:@+-]+");

    /** From the most detailed. */
    enum Level {
        DEBUG,
        INFO,
        WARN,
        ERROR;

        static Level of(LogLevel configured) {
            return switch (configured) {
                case TRACE, DEBUG -> DEBUG;
                case INFO -> INFO;
                case WARN -> WARN;
                case ERR -> ERROR;
            };
        }
    }

    record Field(String name, String value) {}

    private final Level threshold;
    private final PrintWriter out;
    private final Optional<SyslogPipe> syslog;
    private final Clock clock;

    Log(Level threshold, PrintWriter out, Optional<SyslogPipe> syslog, Clock clock) {
        this.threshold = threshold;
        this.out = out;
        this.syslog = syslog;
        this.clock = clock;
    }

    static Field field(String name, Object value) {
        return new Field(name, value.toString());
    }

    static Field task(String name) {
        return new Field("task_name", name);
    }

    static Field error(Exception failure) {
        return new Field("error", String.valueOf(failure.getMessage()));
    }

    void debug(String message, Field... fields) {
        write(Level.DEBUG, message, List.of(fields));
    }

    void info(String message, Field... fields) {
        write(Level.INFO, message, List.of(fields));
    }

    void warn(String message, Field... fields) {
        write(Level.WARN, message, List.of(fields));
    }

    void write(Level level, String message, List<Field> fields) {
        if (level.compareTo(threshold) < 0) {
            return;
        }
        StringBuilder entry = new StringBuilder(TIME.format(ZonedDateTime.now(clock)))
                .append(' ')
                .append(Printable.pad("[" + level + "]", 7))
                .append(" slipway: ")
                .append(message)
                .append(fields.isEmpty() ? "" : ":");
        fields.forEach(field -> entry.append(render(field)));
        verbatim(entry.toString());
    }

    /** Text that goes out whatever the level, with no time before it. */
    synchronized void verbatim(String text) {
        String lines = Printable.text(text) + "\n";
        out.print(lines);
        out.flush();
        syslog.ifPresent(target -> target.write(lines));
    }

    @Override
    public void close() {
        syslog.ifPresent(SyslogPipe::close);
    }

    private static String render(Field field) {
        String value = Printable.text(field.value()).strip();
        if (value.contains("\n")) {
            return "\n  " + field.name() + "=\n  | " + value.replace("\n", "\n  | ");
        }
        return " " + field.name() + "=" + (BARE.matcher(value).matches() ? value : Json.text(value));
    }
}
