package dev.slipway.gateway.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slipway.contracts.api.StepStatus;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ParametersTest {
    @Test
    void aWaitHasAUnitOrIsInSeconds() {
        assertThat(Stream.of(null, "250ms", "60", "60s", "2m", "1h")
                        .map(Parameters::waitingTime)
                        .map(Duration::toMillis))
                .containsExactly(0L, 250L, 60_000L, 60_000L, 120_000L, 3_600_000L);
    }

    @Test
    void aBadParameterIsRefusedByName() {
        assertThatThrownBy(() -> Parameters.waitingTime("-1s")).hasMessageStartingWith("wait must");
        assertThatThrownBy(() -> Parameters.limit("1001")).hasMessage("limit must be a whole number from 1 to 1000.");
        assertThatThrownBy(() -> Parameters.flag("follow", "maybe", false)).hasMessage("follow must be true or false.");
        assertThatThrownBy(() -> Parameters.name("stack", "../runs")).hasMessageStartingWith("A stack's name");
        assertThatThrownBy(() -> Parameters.choice("status", "done", StepStatus.values()))
                .hasMessageContaining("pending, running");
    }
}
