package dev.slipway.state.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slipway.contracts.crypto.Sealer;
import dev.slipway.state.database.SecretKeys.Stage;
import java.util.Base64;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Replicas that start in turn, each with the keys that it has at that point of a rotation. */
final class SecretKeysTest {
    private final String first = newKey();
    private final String second = newKey();
    private final String third = newKey();
    private final byte[] dataKey = Sealer.randomBytes(Sealer.KEY_BYTES);

    /** As a database from before there was rotation has it. */
    private SecretKeys.Stored stored =
            new SecretKeys.Stored(new Sealer(Base64.getDecoder().decode(first)).seal(dataKey, "data"), null);

    @Test
    void eitherKeyWorksUntilAReplicaHasOnlyTheNewOne() {
        assertThat(start(first, null)).isEqualTo(Stage.SETTLED);
        assertThat(start(second, first)).isEqualTo(Stage.BEGUN);
        assertThat(start(first, null)).isEqualTo(Stage.BEHIND);
        assertThat(start(second, first)).isEqualTo(Stage.UNDER_WAY);
        assertThat(start(second, null)).isEqualTo(Stage.FINISHED);
        assertThat(start(second, first)).isEqualTo(Stage.SETTLED);

        assertThatThrownBy(() -> start(first, null)).hasMessageContaining("SLIPWAY_SECRET_KEY is not the key");
    }

    @Test
    void aRotationCanBeTakenBack() {
        start(second, first);

        assertThat(start(first, second)).isEqualTo(Stage.BEGUN);
        assertThat(start(first, null)).isEqualTo(Stage.FINISHED);
        assertThatThrownBy(() -> start(second, null)).hasMessageContaining("is not the key");
    }

    @Test
    void aSecondRotationRetiresTheFirstKey() {
        start(second, first);
        start(third, second);

        assertThat(start(second, first)).isEqualTo(Stage.BEHIND);
        assertThatThrownBy(() -> start(first, null)).hasMessageContaining("is not the key");
    }

    @Test
    void aWrongKeyChangesNothing() {
        assertThatThrownBy(() -> start(second, null)).hasMessageContaining("also set SLIPWAY_PREVIOUS_SECRET_KEY");
        assertThatThrownBy(() -> start(second, third)).hasMessageContaining("neither is SLIPWAY_PREVIOUS_SECRET_KEY");
        assertThatThrownBy(() -> start(second, "short"))
                .hasMessageStartingWith("SLIPWAY_PREVIOUS_SECRET_KEY must be 32");

        assertThat(start(first, null)).isEqualTo(Stage.SETTLED);
    }

    private Stage start(String key, String previous) {
        SecretKeys.Opened opened = new SecretKeys(key, Optional.ofNullable(previous)).open(stored);
        assertThat(opened.dataKey()).isEqualTo(dataKey);
        stored = opened.stored();
        return opened.stage();
    }

    private static String newKey() {
        return Base64.getEncoder().encodeToString(Sealer.randomBytes(Sealer.KEY_BYTES));
    }
}
