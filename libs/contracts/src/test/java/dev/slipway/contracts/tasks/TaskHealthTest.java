package dev.slipway.contracts.tasks;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TaskHealthTest {
    @ParameterizedTest
    @CsvSource({
        "'', UNKNOWN",
        "+, SUCCESSFUL",
        "+----, SUCCESSFUL",
        "-, ERRORED",
        "-++++, ERRORED",
        "--, CRITICAL",
        "-+++-, CRITICAL"
    })
    void theNewestEventAndAnyOtherFailureDecide(String newestFirst, TaskHealth expected) {
        List<TaskEvent> events = newestFirst
                .chars()
                .mapToObj(sign -> new TaskEvent(
                        "id", sign == '+', Instant.EPOCH, Instant.EPOCH, "web", null, null, null, 1, null, null, null))
                .toList();

        assertThat(TaskHealth.of(events)).isEqualTo(expected);
    }
}
