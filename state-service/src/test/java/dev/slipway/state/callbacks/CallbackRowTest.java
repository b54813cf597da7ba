package dev.slipway.state.callbacks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slipway.contracts.api.Callback;
import dev.slipway.contracts.api.CallbackView;
import dev.slipway.state.database.Vault;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class CallbackRowTest {
    private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");
    private static final Courier.Outcome REFUSED = new Courier.Outcome("no", false);
    private static final Callback CALLBACK =
            new Callback("https://ci.example/?token=hidden", "a hidden secret, and long");

    private final Vault vault = new Vault(new byte[32]);
    private final CallbackRow row = new CallbackRow("run", "ci.example", CALLBACK, NOW, vault);

    @Test
    void thePausesGrowUntilTheAttemptsAreSpentAndThenTheSecretGoes() {
        assertThat(new String(row.target, ISO_8859_1)).doesNotContain("hidden");
        List<Long> pauses = new ArrayList<>();
        for (int attempt = 1; attempt <= 11; attempt++) {
            assertThat(row.claim(NOW, vault)).isEqualTo(CALLBACK);
            row.settle(attempt, REFUSED, 11, NOW);
            if (row.dueAt != null) {
                pauses.add(Duration.between(NOW, row.dueAt).toSeconds());
            }
        }

        assertThat(pauses).containsExactly(1L, 3L, 9L, 27L, 81L, 243L, 729L, 2187L, 3600L, 3600L);
        assertThat(row.view()).isEqualTo(new CallbackView("ci.example", CallbackView.Status.FAILED, 11, "no", null));
        assertThat(row.target).isNull();
    }

    @Test
    void ofAnAttemptThatWasTakenOverOnlyASuccessCounts() {
        row.claim(NOW.plusSeconds(25), vault);
        row.claim(NOW.plusSeconds(50), vault);

        row.settle(1, REFUSED, 2, NOW);
        assertThat(row.dueAt).isEqualTo(NOW.plusSeconds(50));

        row.settle(1, Courier.Outcome.DELIVERED, 2, NOW);
        row.settle(2, REFUSED, 2, NOW);
        assertThat(row.view().status()).isEqualTo(CallbackView.Status.DELIVERED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "short", "whsec_c2hvcnQ=", "whsec_this is long, and not Base64"})
    void aSecretThatCannotSignIsRefused(String secret) {
        assertThatThrownBy(() -> new Signature(secret)).hasMessageContaining("16 to 256 bytes");
    }
}
