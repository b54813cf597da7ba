package dev.slipway.hcl.function;

import static dev.slipway.hcl.cases.Fixture.evaluate;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slipway.hcl.eval.Environment;
import dev.slipway.hcl.value.Value;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.util.Base64;
import java.util.Random;
import javax.crypto.Cipher;
import org.bouncycastle.crypto.generators.OpenBSDBCrypt;
import org.bouncycastle.crypto.util.OpenSSHPrivateKeyUtil;
import org.bouncycastle.crypto.util.PrivateKeyFactory;
import org.junit.jupiter.api.Test;

class CryptographyTest {
    @Test
    void rsaDecryptReadsBothPemFormsOfAKey() throws GeneralSecurityException, IOException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
        generator.initialize(2048);
        KeyPair keys = generator.generateKeyPair();
        Cipher cipher = Cipher.getInstance("RSA/ECB/PKCS1Padding");
        cipher.init(Cipher.ENCRYPT_MODE, keys.getPublic());
        byte[] ciphertext = cipher.doFinal("añb".getBytes(UTF_8));
        byte[] pkcs8 = keys.getPrivate().getEncoded();
        byte[] pkcs1 = OpenSSHPrivateKeyUtil.encodePrivateKey(PrivateKeyFactory.createKey(pkcs8));

        assertThat(decrypt(ciphertext, "PRIVATE KEY", pkcs8)).isEqualTo(Value.of("añb"));
        assertThat(decrypt(ciphertext, "RSA PRIVATE KEY", pkcs1)).isEqualTo(Value.of("añb"));
        assertThatThrownBy(() -> decrypt(new byte[256], "PRIVATE KEY", pkcs8))
                .hasMessageContaining("this key does not decrypt the ciphertext");
    }

    @Test
    void bcryptSaltsEachHash() {
        Value hashes = evaluate(
                "[for i in [1, 2] : bcrypt(\"añb\", 4)]", Environment.pure().withEntropy(new Random(1)));

        assertThat(hashes.elements())
                .extracting(Value::asString)
                .doesNotHaveDuplicates()
                .allMatch(
                        hash -> hash.startsWith("$2a$04$") && OpenBSDBCrypt.checkPassword(hash, "añb".getBytes(UTF_8)));
    }

    private static Value decrypt(byte[] ciphertext, String label, byte[] key) {
        Base64.Encoder base64 = Base64.getEncoder();
        String pem = "-----BEGIN " + label + "-----\n" + base64.encodeToString(key) + "\n-----END " + label + "-----\n";
        return evaluate("rsadecrypt(" + Value.of(base64.encodeToString(ciphertext)) + ", " + Value.of(pem) + ")");
    }
}
