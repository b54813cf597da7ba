package dev.slipway.executor.claims;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.api.Caller;
import dev.slipway.contracts.work.BatchInput;
import dev.slipway.contracts.work.Claim;
import dev.slipway.contracts.work.Report;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

class OutboxTest {
    private final Semaphore budget = new Semaphore(1_000_000);
    private Instant now = Instant.EPOCH;
    private final Outbox outbox = new Outbox(
            new Claim(
                    "batch",
                    "run",
                    "stack",
                    "bundle",
                    Caller.ANONYMOUS,
                    1,
                    "",
                    new BatchInput(List.of(), List.of(), null),
                    List.of(),
                    List.of(),
                    Map.of(),
                    false,
                    null),
            budget,
            (box, urgent) -> {},
            ((InstantSource) () -> now).withZone(ZoneOffset.UTC));

    private Report print(String text) throws InterruptedException {
        Report.Printed report = new Report.Printed("step", text, 0);
        outbox.addWhenThereIsRoom(report, () -> {});
        return report;
    }

    @Test
    void whatIsNotStoredInTimeIsSentAgain() throws InterruptedException {
        Report first = print("one");
        Report second = print("two");
        assertThat(outbox.takeUnsent()).containsExactly(new Outbox.Slice(1, List.of(first, second)));
        outbox.stored(1);
        now = now.plusSeconds(2);
        outbox.stored(1);
        assertThat(outbox.takeUnsent()).isEmpty();

        now = now.plusSeconds(2);
        outbox.stored(1);
        assertThat(outbox.takeUnsent()).containsExactly(new Outbox.Slice(2, List.of(second)));
    }

    @Test
    void muchOutputIsCutIntoRecordsThatKafkaTakes() throws InterruptedException {
        for (int i = 0; i < 9; i++) {
            print("x".repeat(65_536));
        }
        assertThat(outbox.takeUnsent()).extracting(Outbox.Slice::first).containsExactly(1L, 5L, 9L);
    }

    @Test
    void roomIsGivenBackWhenOutputIsStoredOrTheLeaseIsLost() throws InterruptedException {
        print("one");
        print("three");
        outbox.stored(1);
        assertThat(budget.availablePermits()).isEqualTo(1_000_000 - 5);

        outbox.close();
        print("after the loss");
        assertThat(budget.availablePermits()).isEqualTo(1_000_000);
        assertThat(outbox.takeUnsent()).isEmpty();
    }
}
