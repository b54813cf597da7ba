package dev.slipway.contracts.deployment;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.ErrorResponse;
import dev.slipway.contracts.crypto.Pem;
import java.util.Optional;
import java.util.Set;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;
import javax.net.ssl.X509KeyManager;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/**
 * TLS on a service's own port.
 *
 * @param clients the authorities of the certificates that clients must show, if they must
 */
public record ServerTls(X509KeyManager keys, Optional<X509TrustManager> clients) {
    /** The code of the error, with status 403, for a client that has shown no certificate. */
    public static final String CERTIFICATE_REQUIRED = "certificate_required";

    public static final Set<String> PROTOCOLS = Set.of("TLSv1.2", "TLSv1.3");

    private static final String CERTIFICATE = "slipway.tls.cert";
    private static final String KEY = "slipway.tls.key";
    private static final String VERIFY = "slipway.tls.verify-incoming";
    private static final String AUTHORITIES = "slipway.tls.ca-cert";
    private static final String AUTHORITIES_DIRECTORY = "slipway.tls.ca-path";
    private static final Set<String> PROBES = Set.of("/q/health/live", "/q/health/ready");

    /** Nothing without a certificate, or in the local server, whose services call each other on that port. */
    public static Optional<ServerTls> of(Settings settings) {
        if (settings.find("slipway.gateway.local").filter(Boolean::parseBoolean).isPresent()) {
            return Optional.empty();
        }
        boolean serving = settings.identity(CERTIFICATE, KEY).isPresent();
        boolean verifying = settings.flag(VERIFY).orElse(false);
        Optional<Pem.Text> authorities = settings.file(AUTHORITIES).or(() -> settings.directory(AUTHORITIES_DIRECTORY));
        if (verifying && !serving) {
            throw new SettingException(Settings.variable(VERIFY) + " needs " + Settings.variable(CERTIFICATE) + " and "
                    + Settings.variable(KEY) + ".");
        }
        if (verifying != authorities.isPresent()) {
            throw new SettingException("To ask clients for certificates, set both " + Settings.variable(VERIFY)
                    + "=true and " + Settings.variable(AUTHORITIES) + " or " + Settings.variable(AUTHORITIES_DIRECTORY)
                    + ".");
        }
        if (!serving) {
            return Optional.empty();
        }
        try {
            return Optional.of(new ServerTls(
                    new RenewedKeys(() -> settings.identity(CERTIFICATE, KEY).orElseThrow()),
                    authorities.map(Pem::trust)));
        } catch (IllegalArgumentException e) {
            throw new SettingException(String.valueOf(e.getMessage()), e);
        }
    }

    /**
     * The body of the answer to a request that must be refused. A certificate that is shown has been checked in the
     * handshake. Its absence is left to this, since an orchestrator's probes have none.
     */
    public Optional<String> refusal(String path, @Nullable SSLSession session) {
        if (clients.isEmpty() || PROBES.contains(path) || (session != null && hasCertificate(session))) {
            return Optional.empty();
        }
        return Optional.of(Json.text(ErrorResponse.of(ApiError.of(
                CERTIFICATE_REQUIRED, "This server needs a client certificate from an authority that it trusts."))));
    }

    private static boolean hasCertificate(SSLSession session) {
        try {
            return session.getPeerCertificates().length > 0;
        } catch (SSLPeerUnverifiedException none) {
            return false;
        }
    }
}
