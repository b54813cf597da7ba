package dev.slipway.contracts.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SealerTest {
    private final Sealer sealer = new Sealer(new byte[32]);

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2047, 2048, 300_000})
    void whatIsSealedOpens(int size) {
        byte[] plain = new byte[size];
        new Random(size).nextBytes(plain);
        assertThat(sealer.open(sealer.seal(plain, "here"), "here")).isEqualTo(plain);
        assertThat(sealer.seal(plain, "here")).isNotEqualTo(sealer.seal(plain, "here"));
    }

    @Test
    void itOpensOnlyWithItsKeyAndInItsPlace() {
        byte[] sealed = sealer.seal("secret".getBytes(UTF_8), "here");
        assertThatThrownBy(() -> sealer.open(sealed, "there")).isInstanceOf(BrokenSealException.class);
        assertThatThrownBy(() -> new Sealer(Sealer.randomBytes(32)).open(sealed, "here"))
                .isInstanceOf(BrokenSealException.class);
    }

    @Test
    void anyChangeOrCutIsNoticed() {
        byte[] sealed = sealer.seal("secret".getBytes(UTF_8), "here");
        for (int i = 0; i < sealed.length; i++) {
            byte[] changed = sealed.clone();
            changed[i] ^= 1;
            byte[] cut = Arrays.copyOf(sealed, i);
            assertThatThrownBy(() -> sealer.open(changed, "here")).isInstanceOf(BrokenSealException.class);
            assertThatThrownBy(() -> sealer.open(cut, "here")).isInstanceOf(BrokenSealException.class);
        }
    }

    @Test
    void onlyTheWholeTokenIsAccepted() {
        assertThat(Digests.bears("bearer token", "token")).isTrue();
        assertThat(Arrays.asList(null, "", "token", "Bearer ", "Bearer tok", "Bearer token2", "Basic token"))
                .noneMatch(header -> Digests.bears(header, "token"));
    }
}
