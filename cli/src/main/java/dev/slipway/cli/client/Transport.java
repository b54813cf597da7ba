package dev.slipway.cli.client;

import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Printable;
import dev.slipway.cli.shell.Shell;
import dev.slipway.cli.shell.Words;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Optional;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Sends requests until they are answered, within a limit on how long the server may stay away. */
public final class Transport {
    /** Enough for a server to restart on a loaded machine. */
    private static final Duration USUAL_PATIENCE = Duration.ofMinutes(5);

    /** A server that has never answered is more likely misnamed than restarting. */
    private static final Duration FIRST_CONTACT_PATIENCE = Duration.ofSeconds(2);

    private static final int MOST_FAILED_STARTS = 3;
    private static final long FIRST_PAUSE_MILLIS = 50;
    private static final long LONGEST_PAUSE_MILLIS = 2000;

    /** Makes a result of an answer's body. */
    interface BodyReader<T> {
        T read(InputStream body) throws IOException;
    }

    private final Server server;
    private final PrintWriter notices;
    private final Duration patience;
    private Optional<String> traceparent = Optional.empty();
    private volatile Server.@Nullable Access access;
    private volatile boolean answered;

    Transport(Server server, PrintWriter notices, Duration patience) {
        this.server = server;
        this.notices = notices;
        this.patience = patience;
    }

    public static Transport of(Shell shell) {
        return of(shell, Server.of(shell));
    }

    public static Transport of(Shell shell, Server server) {
        Duration patience = shell.variable("SLIPWAY_RECONNECT_SECONDS")
                .map(Transport::seconds)
                .orElse(USUAL_PATIENCE);
        Transport transport = new Transport(server, shell.err(), patience);
        // A pipeline that is traced sets this, and its runs then join its trace.
        transport.traceparent = shell.variable("TRACEPARENT").filter(value -> value.matches("[0-9a-f-]{55}"));
        return transport;
    }

    boolean local() {
        return server.local();
    }

    Server.Access access() {
        Server.Access known = access;
        return known == null ? locate() : known;
    }

    <T> T call(Request request, BodyReader<T> reader) {
        Outage outage = new Outage();
        while (true) {
            try (InputStream body = attempt(request)) {
                T result = reader.read(body);
                outage.end();
                return result;
            } catch (IOException e) {
                outage.endure(e);
            }
        }
    }

    InputStream attempt(Request request) throws IOException {
        InputStream body = Exchange.send(
                server,
                access(),
                traceparent.map(value -> request.with("traceparent", value)).orElse(request));
        answered = true;
        return body;
    }

    private synchronized Server.Access locate() {
        Server.Access found = server.locate();
        access = found;
        return found;
    }

    private static Duration seconds(String text) {
        if (!text.matches("\\d{1,7}")) {
            throw new CommandException("SLIPWAY_RECONNECT_SECONDS must be a number of seconds, not \"" + text + "\".");
        }
        return Duration.ofSeconds(Long.parseLong(text));
    }

    /** A run of failed attempts. */
    final class Outage {
        private int failures;
        private int failedStarts;
        private long began;
        private boolean announced;

        /** Waits until another attempt is due, or throws if there is to be none. */
        void endure(IOException failure) {
            if (failures++ == 0) {
                began = System.nanoTime();
            }
            Duration asked = failure instanceof UnavailableException busy ? busy.retryAfter() : null;
            boolean known = answered || asked != null || server.local();
            Duration lasted = Duration.ofNanos(System.nanoTime() - began);
            if (!known && lasted.compareTo(FIRST_CONTACT_PATIENCE) > 0) {
                throw new CommandException(
                        "Cannot reach the server at " + access() + ": " + cause(failure) + ". Check " + server.namedBy()
                                + ".",
                        failure);
            }
            if (lasted.compareTo(patience) > 0) {
                throw new CommandException(
                        "Gave up on the server at " + access() + " after " + Words.duration(lasted) + ": "
                                + cause(failure) + ".",
                        failure);
            }
            // One failure is routine: a proxy ends a long stream, or a kept connection has gone stale.
            if (known && failures == 2) {
                announced = true;
                notices.println((asked == null ? "Lost the server at " + access() : "The server is not ready") + " ("
                        + cause(failure) + "). Trying again...");
            }
            long backOff = Math.min(LONGEST_PAUSE_MILLIS, FIRST_PAUSE_MILLIS << Math.min(failures - 1, 10));
            pause(Math.max(backOff, asked == null ? 0 : asked.toMillis()));
            if (asked == null && failures > 1) {
                restart();
            }
        }

        void end() {
            if (announced) {
                notices.println("The server is back.");
            }
            announced = false;
            failures = 0;
            failedStarts = 0;
        }

        private void restart() {
            try {
                locate();
            } catch (CommandException e) {
                // What a killed server leaves behind can spoil the first try.
                if (++failedStarts == MOST_FAILED_STARTS) {
                    throw e;
                }
            }
        }
    }

    static void pause(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CommandException("Interrupted while waiting for the server.", e);
        }
    }

    private static String cause(IOException failure) {
        String cause = switch (failure) {
            case UnknownHostException unknown -> "the host name is not known";
            case SSLException tls -> "TLS failed: " + tls.getMessage();
            default -> Words.reason(failure);
        };
        return Printable.line(cause).replaceAll("\\.$", "");
    }
}
