package dev.slipway.state.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.contracts.crypto.Pem;
import dev.slipway.contracts.deployment.SettingException;
import dev.slipway.contracts.deployment.Settings;
import java.net.URLEncoder;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Turns the settings for TLS to PostgreSQL into those of the two drivers: the reactive one, and Flyway's. */
public final class DatabaseAccess {
    public static final String URL = "slipway.database.url";

    private static final String MODE = "slipway.database.ssl-mode";
    private static final String AUTHORITIES = "slipway.database.ca-cert";
    private static final String REACTIVE = "quarkus.datasource.reactive.";

    private DatabaseAccess() {}

    public static Map<String, String> driverSettings(Settings settings) {
        Optional<Pem.Text> authorities = settings.file(AUTHORITIES);
        Optional<String> chosen = settings.choice(MODE, List.of("disable", "require", "verify-ca", "verify-full"))
                .or(() -> authorities.map(given -> "verify-full"));
        Optional<String> url = settings.find(URL);
        if (url.isPresent() && !url.get().matches("(postgresql://|\\$\\{).+")) {
            throw new SettingException(Settings.variable(URL) + " must have the form postgresql://host:5432/name.");
        }
        if (chosen.isEmpty() || url.isEmpty()) {
            return Map.of();
        }
        String mode = chosen.get();
        if (url.get().matches(".*[?&]ssl\\w*=.*")) {
            throw new SettingException("With " + Settings.variable(MODE) + " or " + Settings.variable(AUTHORITIES)
                    + ", " + Settings.variable(URL) + " must say nothing of TLS.");
        }
        if (authorities.isPresent() && !mode.startsWith("verify")) {
            throw new SettingException(Settings.variable(AUTHORITIES) + " is set, so " + Settings.variable(MODE)
                    + " must be verify-ca or verify-full.");
        }

        Map<String, String> drivers = new TreeMap<>();
        String jdbc = "jdbc:" + url.get() + (url.get().contains("?") ? "&" : "?") + "sslmode=" + mode;
        drivers.put(
                REACTIVE + "postgresql.ssl-mode", mode.toUpperCase(Locale.ROOT).replace('-', '_'));
        if (mode.equals("require")) {
            drivers.put(REACTIVE + "trust-all", "true");
        }
        if (mode.equals("verify-full")) {
            drivers.put(REACTIVE + "hostname-verification-algorithm", "HTTPS");
        }
        if (authorities.isPresent()) {
            String file = checkedFile(settings, authorities.get());
            drivers.put(REACTIVE + "trust-certificate-pem", "true");
            drivers.put(REACTIVE + "trust-certificate-pem.certs", file.replace(",", "\\,"));
            jdbc += "&sslrootcert=" + URLEncoder.encode(file, UTF_8);
        } else if (mode.startsWith("verify")) {
            throw new SettingException(Settings.variable(MODE) + " is " + mode + ", which needs the authority's"
                    + " certificate in " + Settings.variable(AUTHORITIES) + ".");
        }
        drivers.put("quarkus.datasource.jdbc.url", jdbc);
        return drivers;
    }

    private static String checkedFile(Settings settings, Pem.Text authorities) {
        try {
            var unused = Pem.trust(authorities);
            return settings.find(AUTHORITIES).orElseThrow();
        } catch (IllegalArgumentException e) {
            throw new SettingException(String.valueOf(e.getMessage()), e);
        }
    }
}
