package dev.slipway.hcl.function;

import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.spec.RSAPrivateKeySpec;
import java.util.Optional;
import javax.crypto.Cipher;
import org.bouncycastle.crypto.generators.OpenBSDBCrypt;
import org.bouncycastle.crypto.params.AsymmetricKeyParameter;
import org.bouncycastle.crypto.params.RSAKeyParameters;
import org.bouncycastle.crypto.util.OpenSSHPrivateKeyUtil;
import org.bouncycastle.crypto.util.PrivateKeyFactory;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemReader;

/** The two functions that need Bouncy Castle, kept apart so that no other function loads it. */
final class Cryptography {
    private static final int MIN_COST = 4;
    private static final int DEFAULT_COST = 10;

    /** Each step doubles the time. This one takes seconds; bcrypt's own maximum would hold a planner for days. */
    private static final int MAX_COST = 16;

    private static final long STEPS_PER_ROUND = 32;
    private static final int MAX_PASSWORD_BYTES = 72;

    private Cryptography() {}

    static Value bcrypt(Arguments arguments) {
        int cost = arguments.size() == 2 ? arguments.clampedInt(1) : DEFAULT_COST;
        if (cost > MAX_COST) {
            throw new FunctionException(1, "the limit on the cost is " + MAX_COST);
        }
        if (arguments.utf8(0).length > MAX_PASSWORD_BYTES) {
            throw new FunctionException(0, "bcrypt takes at most " + MAX_PASSWORD_BYTES + " bytes");
        }
        return arguments
                .context()
                .entropy()
                .map(random -> {
                    arguments.context().spend(STEPS_PER_ROUND << Math.max(cost, DEFAULT_COST));
                    byte[] salt = new byte[16];
                    random.nextBytes(salt);
                    return Value.of(OpenBSDBCrypt.generate(
                            "2a", arguments.utf8(0), salt, cost < MIN_COST ? DEFAULT_COST : cost));
                })
                .orElse(Value.unknownNotNull(Type.STRING));
    }

    static Value rsaDecrypt(Arguments arguments) {
        byte[] ciphertext = EncodingFunctions.fromBase64(arguments);
        RSAKeyParameters key = privateKey(arguments.string(1))
                .orElseThrow(() -> new FunctionException(
                        1, "it is not an RSA private key in PEM or OpenSSH form, without a passphrase"));
        try {
            Cipher cipher = Cipher.getInstance("RSA/ECB/PKCS1Padding");
            cipher.init(
                    Cipher.DECRYPT_MODE,
                    KeyFactory.getInstance("RSA")
                            .generatePrivate(new RSAPrivateKeySpec(key.getModulus(), key.getExponent())));
            return EncodingFunctions.text(cipher.doFinal(ciphertext), StandardCharsets.UTF_8);
        } catch (GeneralSecurityException e) {
            throw new FunctionException("this key does not decrypt the ciphertext");
        }
    }

    private static Optional<RSAKeyParameters> privateKey(String text) {
        try (PemReader reader = new PemReader(new StringReader(text))) {
            PemObject pem = reader.readPemObject();
            if (pem == null) {
                return Optional.empty();
            }
            AsymmetricKeyParameter key = pem.getType().equals("PRIVATE KEY")
                    ? PrivateKeyFactory.createKey(pem.getContent())
                    : OpenSSHPrivateKeyUtil.parsePrivateKeyBlob(pem.getContent());
            return key instanceof RSAKeyParameters rsa ? Optional.of(rsa) : Optional.empty();
        } catch (IOException | RuntimeException e) {
            // Bouncy Castle reports malformed keys with many kinds of unchecked exception.
            return Optional.empty();
        }
    }
}
