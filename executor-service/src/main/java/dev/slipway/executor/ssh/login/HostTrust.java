package dev.slipway.executor.ssh.login;

import dev.slipway.contracts.work.Connection;
import dev.slipway.executor.control.FailureException;
import java.security.PublicKey;
import java.util.List;
import java.util.Optional;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.OpenSshCertificate;
import org.jspecify.annotations.Nullable;

/**
 * Which key a host must show.
 *
 * @param expected null on first contact, when any key will do
 * @param configured it is the user's {@code host_key}, which may be that of a certificate authority
 */
public record HostTrust(@Nullable PublicKey expected, boolean configured) {
    private static final List<String> ALGORITHMS = List.of(
            "ssh-ed25519",
            "ecdsa-sha2-nistp256",
            "ecdsa-sha2-nistp384",
            "ecdsa-sha2-nistp521",
            "rsa-sha2-512",
            "rsa-sha2-256",
            "ssh-rsa");

    /** A {@code host_key} outranks the pin: it is how a user accepts a key that has changed. */
    public static HostTrust of(Connection connection, Optional<String> pinned) throws FailureException {
        String configured = connection.hostKey();
        if (configured != null && !configured.isBlank()) {
            return new HostTrust(read(configured, "host_key"), true);
        }
        return new HostTrust(pinned.isPresent() ? read(pinned.get(), "The pinned host key") : null, false);
    }

    private static PublicKey read(String text, String what) throws FailureException {
        return PublicKeys.parse(text)
                .map(PublicKeys::plain)
                .orElseThrow(() -> new FailureException(
                        "bad_host_key", what + " is not a public key. It should look like \"ssh-ed25519 AAAA...\"."));
    }

    /** The SSH library has already checked a certificate's signature, dates and names. */
    boolean accepts(PublicKey shown) {
        return expected == null
                || KeyUtils.compareKeys(expected, PublicKeys.plain(shown))
                || (configured
                        && shown instanceof OpenSshCertificate certificate
                        && KeyUtils.compareKeys(expected, certificate.getCaPubKey()));
    }

    /** Offering other algorithms would let a host that has the right key show another. */
    List<String> algorithms() {
        String type = expected == null ? null : KeyUtils.getKeyType(expected);
        return ALGORITHMS.stream()
                .filter(name -> type == null || type.equals(KeyUtils.getCanonicalKeyType(name)))
                .toList();
    }

    static List<String> certificateAlgorithms() {
        return ALGORITHMS.stream()
                .filter(name -> !name.equals("ssh-rsa"))
                .map(name -> name + "-cert-v01@openssh.com")
                .toList();
    }

    FailureException mismatch(String endpoint, @Nullable PublicKey shown) {
        String wanted = expected == null ? "a key" : PublicKeys.describe(expected);
        String found = shown == null ? "has no key of that type" : "showed " + PublicKeys.describe(shown);
        if (configured) {
            return new FailureException(
                    "host_key_mismatch", "host_key is " + wanted + ", but " + endpoint + " " + found + ".");
        }
        return new FailureException(
                "host_key_changed",
                "The host key of " + endpoint + " has changed: " + wanted + " is pinned, but the host " + found
                        + ". If the machine was rebuilt, replace the resource, or set host_key to the new key.");
    }
}
