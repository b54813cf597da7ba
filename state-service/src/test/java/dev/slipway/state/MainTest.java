package dev.slipway.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.deployment.Launch;
import dev.slipway.contracts.deployment.Settings;
import io.smallrye.config.PropertiesConfigSource;
import io.smallrye.config.SmallRyeConfig;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.security.JaasContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The settings that the service checks, and works out, before it starts. */
final class MainTest {
    private static final String ODD = "p$$a\"s\\s ${word}\\$;é";

    private final Map<String, String> environment = new HashMap<>(Map.of(
            "SLIPWAY_SECRET_KEY", Base64.getEncoder().encodeToString(new byte[32]),
            "SLIPWAY_SERVICE_TOKEN", "shared",
            "SLIPWAY_DATABASE_URL", "postgresql://db/slipway",
            "SLIPWAY_DATABASE_USER", "slipway",
            "SLIPWAY_DATABASE_PASSWORD", "word"));

    @Test
    void theRequiredSettingsAreEnough() {
        assertThat(launch().problems()).isEmpty();
        assertThat(launch().derived()).isEmpty();
    }

    @Test
    void everyMissingSettingIsReportedAtOnce() {
        environment.clear();

        assertThat(String.join("\n", launch().problems()))
                .contains("SLIPWAY_SECRET_KEY", "_URL", "_USER", "_PASSWORD", "SLIPWAY_CREDENTIALS_GATEWAY");
    }

    @Test
    void aSecretFromAFileStaysText(@TempDir Path directory) throws IOException {
        String file =
                Files.writeString(directory.resolve("password"), ODD + "\n").toString();
        environment.putAll(Map.of(
                "SLIPWAY_DATABASE_PASSWORD", "",
                "SLIPWAY_DATABASE_PASSWORD_FILE", file,
                "SLIPWAY_KAFKA_USERNAME", "me",
                "SLIPWAY_KAFKA_PASSWORD_FILE", file,
                "SLIPWAY_KAFKA_TLS", "true"));

        SmallRyeConfig config = new SmallRyeConfigBuilder()
                .addDefaultInterceptors()
                .withSources(new PropertiesConfigSource(launch().derived(), "derived", 400))
                .build();

        assertThat(config.getValue("slipway.database.password", String.class)).isEqualTo(ODD);
        assertThat(config.getValue("kafka.security.protocol", String.class)).isEqualTo("SASL_SSL");
        Password login = new Password(config.getValue("kafka.sasl.jaas.config", String.class));
        assertThat(JaasContext.loadClientContext(Map.of("sasl.jaas.config", login))
                        .configurationEntries()
                        .getFirst()
                        .getOptions()
                        .get("password"))
                .isEqualTo(ODD);
    }

    @Test
    void aSettingOfKafkasOwnWins() {
        environment.putAll(Map.of("SLIPWAY_KAFKA_TLS", "true", "KAFKA_SECURITY_PROTOCOL", "SASL_SSL"));

        assertThat(launch().derived()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SLIPWAY_SECRET_KEY           | changeme        | 32 bytes in Base64
            SLIPWAY_SECRET_KEY_FILE      | pom.xml         | not both
            SLIPWAY_DATABASE_URL         | jdbc:h2:x       | postgresql://host
            SLIPWAY_DATABASE_SSL_MODE    | yes             | one of disable, require
            SLIPWAY_DATABASE_SSL_MODE    | verify-full     | SLIPWAY_DATABASE_CA_CERT
            SLIPWAY_DATABASE_CA_CERT     | pom.xml         | holds no certificate
            SLIPWAY_KAFKA_CA_CERT        | absent.pem      | it does not exist
            SLIPWAY_KAFKA_CERT           | pom.xml         | SLIPWAY_KAFKA_KEY
            SLIPWAY_KAFKA_USERNAME       | me              | SLIPWAY_KAFKA_PASSWORD
            SLIPWAY_KAFKA_SASL_MECHANISM | MD5             | SCRAM-SHA-512
            SLIPWAY_TLS_KEY              | pom.xml         | SLIPWAY_TLS_CERT
            SLIPWAY_TLS_VERIFY_INCOMING  | true            | needs SLIPWAY_TLS_CERT
            SLIPWAY_TLS_CA_CERT          | pom.xml         | SLIPWAY_TLS_VERIFY_INCOMING=true
            """)
    void aMistakeIsNamed(String variable, String value, String cause) {
        environment.put(variable, value);

        assertThat(launch().problems()).singleElement().asString().contains(cause);
    }

    private Launch launch() {
        return Main.launch(new Settings(Map.of(), environment));
    }
}
