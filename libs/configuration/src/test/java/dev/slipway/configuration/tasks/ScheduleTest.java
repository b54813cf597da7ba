package dev.slipway.configuration.tasks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

class ScheduleTest {
    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "/tasks/schedules.csv", delimiter = '|')
    void isDueAt(String cron, String zone, String from, String times) {
        Schedule schedule = Schedule.parse(cron);
        Optional<ZonedDateTime> time = Optional.of(LocalDateTime.parse(from).atZone(ZoneId.of(zone)));
        for (String expected : times.split(" ", -1)) {
            time = schedule.next(time.orElseThrow());
            assertThat(time.map(due -> due.toOffsetDateTime().toString()).orElse("never"))
                    .isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                | has 5 fields
            * * * *           | has 5 fields
            * * * * * * * *   | has 5 fields
            @every 5m         | @hourly
            60 * * * *        | not a valid minute
            0 0 0 * * *       | not a valid day of the month
            * * * * 8         | not a valid day of the week
            * * * * 1#6       | not a valid day of the week
            * * * janu *      | not a valid month
            * * * * * 1969    | not a valid year
            */0 * * * *       | must be from 1 to 59
            */60 * * * *      | must be from 1 to 59
            * 22-2 * * *      | runs backwards
            , * * * *         | not a valid minute
            """)
    void refuses(String cron, String message) {
        assertThatThrownBy(() -> Schedule.parse(cron))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message);
    }
}
