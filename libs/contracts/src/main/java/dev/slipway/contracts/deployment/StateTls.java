package dev.slipway.contracts.deployment;

import dev.slipway.contracts.crypto.Pem;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;

/** A service's side of TLS to the state service. */
public final class StateTls {
    private static final String URL = "slipway.state-url";
    private static final String AUTHORITIES = "slipway.state-ca-cert";
    private static final String CERTIFICATE = "slipway.state-client-cert";
    private static final String KEY = "slipway.state-client-key";

    private StateTls() {}

    /** Nothing for the JDK's own authorities, and no certificate. */
    public static Optional<SSLContext> context(Settings settings) {
        Optional<Pem.Text> authorities = settings.file(AUTHORITIES);
        boolean identified = settings.identity(CERTIFICATE, KEY).isPresent();
        if (authorities.isEmpty() && !identified) {
            return Optional.empty();
        }
        Supplier<Pem.Identity> files = () -> settings.identity(CERTIFICATE, KEY).orElseThrow();
        try {
            return Optional.of(Pem.context(
                    authorities, identified ? new KeyManager[] {new RenewedKeys(files)} : new KeyManager[0]));
        } catch (IllegalArgumentException e) {
            throw new SettingException(String.valueOf(e.getMessage()), e);
        }
    }

    static void check(Settings settings) {
        boolean wanted = context(settings).isPresent();
        settings.find(URL).map(url -> url.toLowerCase(Locale.ROOT)).ifPresent(url -> {
            if (!url.matches("https?://\\S+") && !url.contains("${")) {
                throw new SettingException(Settings.variable(URL)
                        + " must be an http or https address, such as http://state-service:8559.");
            }
            if (wanted && url.startsWith("http:")) {
                throw new SettingException("A certificate for the state service is set, so " + Settings.variable(URL)
                        + " must begin with https.");
            }
        });
    }
}
