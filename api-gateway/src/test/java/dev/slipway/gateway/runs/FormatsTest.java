package dev.slipway.gateway.runs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.RunEvent;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class FormatsTest {
    private static final List<RunEvent> EVENTS = List.of(
            new RunEvent.Output(1, Instant.EPOCH, "1", "a", "hel"),
            new RunEvent.Output(2, Instant.EPOCH, "2", "b", "one\n\ndata: tw"),
            new RunEvent.Notice(3, Instant.EPOCH, "1", "a", "Connecting again."),
            new RunEvent.Output(4, Instant.EPOCH, "1", "a", "lo\n"));

    private static String write(EventFeed.Format format) {
        StringBuilder text = new StringBuilder();
        EVENTS.forEach(event -> format.write(event, text));
        format.end(text);
        return text.toString();
    }

    @Test
    void hostsNeverMixWithinALine() {
        assertThat(write(new LogFormat(null)).lines())
                .containsExactly("b: one", "b: ", "a: [slipway] Connecting again.", "a: hello", "b: data: tw");
    }

    @Test
    void logsCanBeOfOneStep() {
        assertThat(write(new LogFormat("2")).lines()).containsExactly("b: one", "b: ", "b: data: tw");
    }

    @Test
    void outputCannotForgeAServerSentEvent() {
        assertThat(write(new ServerSentFormat())
                        .lines()
                        .filter(line -> line.startsWith("data: "))
                        .map(line -> Json.read(line.substring(6), RunEvent.class)))
                .isEqualTo(EVENTS);
    }
}
