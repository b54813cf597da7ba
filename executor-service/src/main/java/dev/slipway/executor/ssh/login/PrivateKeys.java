package dev.slipway.executor.ssh.login;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.slipway.contracts.crypto.Digests;
import dev.slipway.contracts.work.Connection;
import dev.slipway.executor.control.FailureException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.PublicKey;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.sshd.common.NamedResource;
import org.apache.sshd.common.config.keys.FilePasswordProvider;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.OpenSshCertificate;
import org.apache.sshd.common.util.security.SecurityUtils;

/** Reads each private key once for a whole fleet: a passphrase is made to be slow. */
final class PrivateKeys {
    private final Map<String, CompletableFuture<KeyPair>> parsed = new ConcurrentHashMap<>();

    /** What to offer for a connection, in order: its certificate, then its bare key. */
    List<KeyPair> of(Connection connection) throws FailureException {
        String text = Objects.requireNonNullElse(connection.privateKey(), "");
        String certificate = Objects.requireNonNullElse(connection.certificate(), "");
        if (text.isBlank()) {
            if (!certificate.isBlank()) {
                throw new FailureException("bad_certificate", "certificate needs its private_key.");
            }
            return List.of();
        }
        KeyPair key = once(text, Objects.requireNonNullElse(connection.privateKeyPassphrase(), ""));
        return certificate.isBlank() ? List.of(key) : List.of(certified(key, certificate), key);
    }

    void forget() {
        parsed.clear();
    }

    private KeyPair once(String text, String passphrase) throws FailureException {
        CompletableFuture<KeyPair> mine = new CompletableFuture<>();
        CompletableFuture<KeyPair> first = parsed.putIfAbsent(Digests.id(text, passphrase), mine);
        if (first == null) {
            first = mine;
            try {
                mine.complete(parse(text, passphrase));
            } catch (FailureException | RuntimeException | LinkageError e) {
                mine.completeExceptionally(e);
            }
        }
        try {
            return first.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof FailureException failure) {
                throw failure;
            }
            throw e;
        }
    }

    /** The library's own messages are left out, since they may quote the key. */
    private static KeyPair parse(String text, String passphrase) throws FailureException {
        if (!text.contains("PRIVATE KEY-----")) {
            throw bad(
                    PublicKeys.parse(text).isPresent()
                            ? "private_key holds a public key. Give the private one."
                            : "private_key is not a key in OpenSSH, PEM or PKCS#8 form. It takes the key's text, "
                                    + "such as file(\"~/.ssh/id_ed25519\"), and not a path.");
        }
        AtomicBoolean encrypted = new AtomicBoolean();
        FilePasswordProvider provider = (session, resource, retry) -> {
            encrypted.set(true);
            return passphrase;
        };
        byte[] unindented =
                text.lines().map(String::strip).collect(joining("\n")).getBytes(UTF_8);
        try {
            Iterable<KeyPair> keys = SecurityUtils.loadKeyPairIdentities(
                    null, NamedResource.ofName("private_key"), new ByteArrayInputStream(unindented), provider);
            if (keys != null && keys.iterator().hasNext()) {
                return keys.iterator().next();
            }
        } catch (IOException | GeneralSecurityException | RuntimeException e) {
            throw unreadable(encrypted.get(), passphrase);
        }
        throw unreadable(encrypted.get(), passphrase);
    }

    private static FailureException unreadable(boolean encrypted, String passphrase) {
        if (!encrypted) {
            return bad("private_key cannot be read. It is damaged, or not an RSA, ECDSA or ed25519 key.");
        }
        return bad(
                passphrase.isEmpty()
                        ? "private_key is encrypted. Set private_key_passphrase."
                        : "private_key cannot be decrypted with private_key_passphrase.");
    }

    private static FailureException bad(String message) {
        return new FailureException("bad_private_key", message);
    }

    private static KeyPair certified(KeyPair key, String text) throws FailureException {
        PublicKey parsed = PublicKeys.parse(text).orElse(null);
        if (!(parsed instanceof OpenSshCertificate certificate)
                || certificate.getType() != OpenSshCertificate.Type.USER) {
            throw new FailureException("bad_certificate", "certificate is not an OpenSSH user certificate.");
        }
        if (!KeyUtils.compareKeys(certificate.getCertPubKey(), key.getPublic())) {
            throw new FailureException("bad_certificate", "certificate was issued for a key other than private_key.");
        }
        return new KeyPair(certificate, key.getPrivate());
    }
}
