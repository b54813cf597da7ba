package dev.slipway.contracts.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.Random;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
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
    void whatIsPackedAlreadyIsNotDeflatedButWhatIsPartlyTextIs() {
        byte[] plain = new byte[1 << 20];
        new Random(1).nextBytes(plain);
        int overhead = sealer.seal(new byte[0], "here").length;
        assertThat(sealer.seal(plain, "here")).hasSize(plain.length + overhead);

        Arrays.fill(plain, 900_000, plain.length, (byte) 'a');
        byte[] sealed = sealer.seal(plain, "here");
        assertThat(sealed.length).isLessThan(920_000);
        assertThat(sealer.open(sealed, "here")).isEqualTo(plain);
    }

    @Test
    void aLargeValueIsCheckedAndNamedAsTheJdkWould() throws Exception {
        byte[] plain = new byte[300_000];
        new Random(1).nextBytes(plain);
        byte[] sealed = sealer.seal(plain, "here");
        SecretKeySpec key = new SecretKeySpec(new byte[32], "AES");
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding", "SunJCE");
        cipher.init(Cipher.DECRYPT_MODE, key, new GCMParameterSpec(128, sealed, 1, 12));
        cipher.updateAAD(sealed, 0, 1);
        cipher.updateAAD("here".getBytes(UTF_8));
        Mac mac = Mac.getInstance("HmacSHA256", "SunJCE");
        mac.init(key);

        assertThat(cipher.doFinal(sealed, 13, sealed.length - 13)).isEqualTo(plain);
        assertThat(Digests.hmac(new byte[32], plain)).isEqualTo(mac.doFinal(plain));
        assertThatThrownBy(() -> sealer.open(sealed, "there")).isInstanceOf(BrokenSealException.class);
        sealed[150_000] ^= 1;
        assertThatThrownBy(() -> sealer.open(sealed, "here")).isInstanceOf(BrokenSealException.class);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 100})
    void aSmallValueAfterALargeOneIsStillWhatTheJdkOpens(int size) throws Exception {
        byte[] large = new byte[300_000];
        new Random(1).nextBytes(large);
        sealer.seal(large, "here");
        byte[] plain = Arrays.copyOf(large, size);
        byte[] sealed = sealer.seal(plain, "here");
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding", "SunJCE");
        cipher.init(
                Cipher.DECRYPT_MODE, new SecretKeySpec(new byte[32], "AES"), new GCMParameterSpec(128, sealed, 1, 12));
        cipher.updateAAD(sealed, 0, 1);
        cipher.updateAAD("here".getBytes(UTF_8));

        assertThat(cipher.doFinal(sealed, 13, sealed.length - 13)).isEqualTo(plain);
        assertThat(sealer.open(sealed, "here")).isEqualTo(plain);
        assertThatThrownBy(() -> sealer.open(sealed, "there")).isInstanceOf(BrokenSealException.class);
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
