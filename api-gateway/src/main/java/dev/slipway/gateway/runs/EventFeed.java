package dev.slipway.gateway.runs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.contracts.api.RunEvent;
import dev.slipway.contracts.planning.EventPage;
import dev.slipway.contracts.state.GatewayCalls;
import dev.slipway.gateway.http.Patience;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;

/** Streams a run's stored events. With {@code follow} it goes on until the run has ended. */
record EventFeed(GatewayCalls state, String run, long after, boolean follow) {
    private static final Duration HEARTBEAT = Duration.ofSeconds(10);

    /** How events are written. */
    interface Format {
        void write(RunEvent event, StringBuilder out);

        /** There is nothing to write for now. */
        default void idle(StringBuilder out) {}

        default void end(StringBuilder out) {}
    }

    void writeTo(OutputStream out, Format format) {
        EventPage page = read(after, Duration.ZERO);
        while (true) {
            boolean last = page.ended() || (page.caughtUp() && !follow);
            StringBuilder text = new StringBuilder();
            page.events().forEach(event -> format.write(event, text));
            if (last) {
                format.end(text);
            } else if (text.isEmpty()) {
                format.idle(text);
            }
            if (!send(text.toString(), out) || last) {
                return;
            }
            page = read(page.cursor(), HEARTBEAT);
        }
    }

    /** False if the caller has hung up, which is no error. */
    private static boolean send(String text, OutputStream out) {
        try {
            out.write(text.getBytes(UTF_8));
            out.flush();
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    private EventPage read(long cursor, Duration wait) {
        return Patience.ask(() -> state.events(run, cursor, wait));
    }
}
