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
 * @param bastion which key the host's bastion must show, if it has one
 */
public record HostTrust(
        @Nullable PublicKey expected,
        boolean configured,
        @Nullable HostTrust bastion) {
    private static final List<String> ALGORITHMS = List.of(
            "ssh-ed25519",
            "ecdsa-sha2-nistp256",
            "ecdsa-sha2-nistp384",
            "ecdsa-sha2-nistp521",
            "rsa-sha2-512",
            "rsa-sha2-256",
            "ssh-rsa");

    /** Stands between the host's key and its bastion's in a pin. */
    private static final String VIA = " via ";

    /** A {@code host_key} outranks the pin: it is how a user accepts a key that has changed. */
    public static HostTrust of(Connection connection, Optional<String> pinned) throws FailureException {
        List<String> pins = pinned.map(pin -> List.of(pin.split(VIA, 2))).orElse(List.of());
        HostTrust before = null;
        Connection bastion = connection.bastion();
        if (bastion != null) {
            try {
                before = of(bastion, pins.stream().skip(1).findFirst());
            } catch (FailureException e) {
                throw Bastion.blamed(bastion, e);
            }
        }
        String configured = connection.hostKey();
        if (configured != null && !configured.isBlank()) {
            return new HostTrust(read(configured, "host_key"), true, before);
        }
        return new HostTrust(pins.isEmpty() ? null : read(pins.getFirst(), "The pinned host key"), false, before);
    }

    /** Whether any key would do, of the host or of its bastion. */
    public boolean isOpenToAnyKey() {
        return expected == null || (bastion != null && bastion.isOpenToAnyKey());
    }

    /** What {@link #of} takes as the pin. Behind one address, bastions with one authority may each have its own key. */
    String pin(Handshake login) {
        String own = PublicKeys.format(PublicKeys.plain(login.hostKey()));
        PublicKey passed = bastion != null && bastion.configured ? bastion.expected : login.bastionKey();
        return passed == null ? own : own + VIA + PublicKeys.format(PublicKeys.plain(passed));
    }

    boolean acceptsAllOf(Handshake login) {
        PublicKey passed = login.bastionKey();
        return accepts(login.hostKey()) && (bastion == null || (passed != null && bastion.accepts(passed)));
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
