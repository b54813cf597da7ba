package dev.slipway.cli.shell;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NativeTextTest {
    @Test
    void refusesWhatTheLocaleHasChangedWithoutQuotingIt() {
        assertThatThrownBy(() -> NativeText.requireIntact("p\ufffd\ufffdssword", "TF_VAR_x", "ANSI_X3.4-1968"))
                .hasMessageContainingAll("TF_VAR_x", "LC_ALL=C.UTF-8")
                .hasMessageNotContaining("ssword");
    }

    @ParameterizedTest
    @CsvSource({"password, ANSI_X3.4-1968", "pässword, UTF-8"})
    void acceptsWhatItCannotHaveChanged(String text, String encoding) {
        assertThatCode(() -> NativeText.requireIntact(text, "An argument", encoding))
                .doesNotThrowAnyException();
    }
}
