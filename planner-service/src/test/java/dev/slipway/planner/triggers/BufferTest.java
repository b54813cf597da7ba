package dev.slipway.planner.triggers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.tasks.BufferPeriod;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BufferTest {
    private static final BufferPeriod PERIOD = new BufferPeriod(true, "5s", "20s");

    private final Buffer buffer = new Buffer();

    @Test
    void aChangeIsDueAfterTheQuietTime() {
        buffer.hold("a", at(0));
        buffer.hold("b", at(3));
        buffer.hold("b", at(6));

        assertThat(buffer.due(PERIOD)).contains(at(8));
    }

    @Test
    void aSteadyStreamIsDueOnceInEveryLongestWait() {
        IntStream.range(0, 19).forEach(second -> buffer.hold("change " + second, at(second)));
        assertThat(buffer.due(PERIOD)).contains(at(20));

        buffer.clear();
        assertThat(buffer.due(PERIOD)).isEmpty();

        IntStream.range(21, 40).forEach(second -> buffer.hold("change " + second, at(second)));
        assertThat(buffer.due(PERIOD)).contains(at(41));
    }

    @Test
    void withNoBufferAChangeIsDueAtOnce() {
        buffer.hold("a", at(2));

        assertThat(buffer.due(new BufferPeriod(false, "5s", "20s"))).contains(at(2));
    }

    private static Instant at(int second) {
        return Instant.ofEpochSecond(second);
    }
}
