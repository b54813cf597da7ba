package dev.slipway.contracts.deployment;

import dev.slipway.contracts.crypto.Pem;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Turns {@code slipway.kafka.*} into the settings of Kafka's clients. One that is set directly is left as it is. */
final class KafkaAccess {
    private static final String USERNAME = "slipway.kafka.username";
    private static final String PASSWORD = "slipway.kafka.password";
    private static final String MECHANISM = "slipway.kafka.sasl-mechanism";
    private static final String TLS = "slipway.kafka.tls";

    private KafkaAccess() {}

    static Map<String, String> clientSettings(Settings settings) {
        Map<String, String> client = new TreeMap<>();
        boolean tls = addTls(settings, client);
        boolean sasl = addLogin(settings, client);
        if (tls || sasl) {
            client.put("kafka.security.protocol", !sasl ? "SSL" : tls ? "SASL_SSL" : "SASL_PLAINTEXT");
        }
        client.keySet().removeIf(name -> settings.find(name).isPresent());
        return client;
    }

    private static boolean addTls(Settings settings, Map<String, String> client) {
        Optional<Pem.Text> authorities = settings.file("slipway.kafka.ca-cert");
        Optional<Pem.Identity> identity = settings.identity("slipway.kafka.cert", "slipway.kafka.key");
        boolean hasFiles = authorities.isPresent() || identity.isPresent();
        boolean tls = settings.flag(TLS).orElse(hasFiles);
        if (hasFiles && !tls) {
            throw new SettingException(Settings.variable(TLS) + " is false, but a certificate for Kafka is set.");
        }
        try {
            authorities.ifPresent(text -> {
                var unused = Pem.trust(text);
                client.put("kafka.ssl.truststore.type", "PEM");
                client.put("kafka.ssl.truststore.certificates", text.content());
            });
            identity.ifPresent(own -> {
                var unused = Pem.keys(own);
                client.put("kafka.ssl.keystore.type", "PEM");
                client.put(
                        "kafka.ssl.keystore.certificate.chain",
                        own.certificate().content());
                client.put("kafka.ssl.keystore.key", Pem.asPkcs8(own.key()));
            });
        } catch (IllegalArgumentException e) {
            throw new SettingException(String.valueOf(e.getMessage()), e);
        }
        return tls;
    }

    private static boolean addLogin(Settings settings, Map<String, String> client) {
        Optional<String> username = settings.find(USERNAME);
        Optional<String> password = settings.secret(PASSWORD);
        Optional<String> chosen = settings.choice(MECHANISM, List.of("PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"));
        if (username.isEmpty() && password.isEmpty() && chosen.isEmpty()) {
            return false;
        }
        if (username.isEmpty() || password.isEmpty()) {
            throw new SettingException("A login to Kafka needs both " + Settings.variable(USERNAME) + " and "
                    + Settings.variable(PASSWORD) + ".");
        }
        String mechanism = chosen.orElse("PLAIN");
        String module = mechanism.equals("PLAIN") ? "plain.PlainLoginModule" : "scram.ScramLoginModule";
        client.put("kafka.sasl.mechanism", mechanism);
        client.put(
                "kafka.sasl.jaas.config",
                "org.apache.kafka.common.security." + module + " required username=" + quoted(username.get())
                        + " password=" + quoted(password.get()) + ";");
        return true;
    }

    private static String quoted(String text) {
        return '"'
                + text.replace("\\", "\\\\")
                        .replace("\"", "\\\"")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r")
                + '"';
    }
}
