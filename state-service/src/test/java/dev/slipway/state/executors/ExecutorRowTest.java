package dev.slipway.state.executors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.api.ExecutorView;
import dev.slipway.contracts.api.ExecutorView.ExecutorStatus;
import dev.slipway.contracts.work.Presence;
import java.time.Instant;
import org.junit.jupiter.api.Test;

final class ExecutorRowTest {
    private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");

    private final ExecutorRow row = new ExecutorRow(word("default", 0, false), START);

    @Test
    void aSilentExecutorIsLostUntilItSpeaksAgain() {
        assertThat(at(0).status()).isEqualTo(ExecutorStatus.IDLE);

        row.hear(word("default", 7, false), START.plusSeconds(5));
        assertThat(at(25)).extracting(ExecutorView::status, ExecutorView::busy).containsExactly(ExecutorStatus.BUSY, 7);
        assertThat(at(26)).extracting(ExecutorView::status, ExecutorView::busy).containsExactly(ExecutorStatus.LOST, 0);

        row.hear(word("default", 0, false), START.plusSeconds(60));
        assertThat(at(60).status()).isEqualTo(ExecutorStatus.IDLE);
        assertThat(at(60).startedAt()).isEqualTo(START);
    }

    @Test
    void oneThatHasLeftStaysStopped() {
        row.hear(word("default", 0, true), START.plusSeconds(1));
        row.hear(word("default", 3, false), START.plusSeconds(2));

        assertThat(at(100).status()).isEqualTo(ExecutorStatus.STOPPED);
    }

    @Test
    void anotherPoolDoesNotSpeakForIt() {
        row.hear(word("other", 0, true), START.plusSeconds(1));

        assertThat(at(1).status()).isEqualTo(ExecutorStatus.IDLE);
    }

    private ExecutorView at(int second) {
        return row.view(START.plusSeconds(second));
    }

    private static Presence word(String pool, int busy, boolean leaving) {
        return new Presence("1-ab", pool, "machine", "0.1.0", 200, busy, leaving);
    }
}
