package dev.slipway.executor.ssh.login;

import java.io.IOException;
import java.security.PublicKey;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.OpenSshCertificate;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.util.buffer.ByteArrayBuffer;

/** Public keys and certificates as text. */
final class PublicKeys {
    /** The encoding begins with the length of the type's name, whose first three bytes are zero. */
    private static final Pattern ENCODED = Pattern.compile("(?:^|\\s)(AAAA[A-Za-z0-9+/]+=*)");

    private PublicKeys() {}

    /** Reads a line of a {@code .pub}, {@code authorized_keys} or {@code known_hosts} file. */
    static Optional<PublicKey> parse(String line) {
        Matcher encoded = ENCODED.matcher(line);
        if (!encoded.find()) {
            return Optional.empty();
        }
        try {
            return Optional.of(new ByteArrayBuffer(Base64.getDecoder().decode(encoded.group(1))).getRawPublicKey());
        } catch (IOException | RuntimeException e) {
            return Optional.empty();
        }
    }

    static String format(PublicKey key) {
        return PublicKeyEntry.toString(key);
    }

    static String describe(PublicKey key) {
        return KeyUtils.getKeyType(key) + " " + KeyUtils.getFingerPrint(plain(key));
    }

    /** The key that a certificate is for, or else the key itself. */
    static PublicKey plain(PublicKey key) {
        return key instanceof OpenSshCertificate certificate ? certificate.getCertPubKey() : key;
    }
}
