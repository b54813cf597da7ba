package dev.slipway.executor.cloud;

import dev.slipway.contracts.crypto.Pem;
import dev.slipway.executor.control.FailureException;
import java.util.Optional;
import javax.net.ssl.SSLContext;

/** Whom a session with a cloud trusts, and the certificate that it shows. */
public final class Tls {
    private Tls() {}

    /** Without {@code authorities}, the JDK's are trusted. With {@code unverified}, every server is. */
    public static SSLContext context(
            boolean unverified, Optional<Pem.Text> authorities, Optional<Pem.Identity> identity)
            throws FailureException {
        try {
            return Pem.context(!unverified, authorities, identity, null);
        } catch (IllegalArgumentException e) {
            throw new FailureException("bad_certificates", String.valueOf(e.getMessage()));
        }
    }
}
