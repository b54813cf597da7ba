package dev.slipway.configuration.tasks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GoDurationTest {
    @ParameterizedTest
    @CsvSource({
        "0,0s",
        "-0,0s",
        "+5s,5s",
        "60s,1m0s",
        "1h,1h0m0s",
        "1.5h,1h30m0s",
        "25h1ms,25h0m0.001s",
        ".5s,500ms",
        "1500us,1.5ms",
        "1500ns,1.5µs",
        "7ns,7ns",
        "-90s,-1m30s",
        "1s1s,2s"
    })
    void writesWhatItReadsAsGoDoes(String text, String written) {
        assertThat(GoDuration.format(GoDuration.parse(text))).isEqualTo(written);
        assertThat(GoDuration.parse(written)).isEqualTo(GoDuration.parse(text));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-", "5", "5 s", "1d", "s", "--5s", "-+5s", "9999999h"})
    void refuses(String text) {
        assertThatThrownBy(() -> GoDuration.parse(text))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("not a duration");
    }
}
