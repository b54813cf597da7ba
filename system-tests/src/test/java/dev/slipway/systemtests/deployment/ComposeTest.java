package dev.slipway.systemtests.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.deployment.Launch;
import dev.slipway.contracts.deployment.Settings;
import dev.slipway.standalone.machine.Loopback;
import dev.slipway.systemtests.harness.Build;
import dev.slipway.systemtests.harness.Compose;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.Outcome;
import dev.slipway.systemtests.harness.Program;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The compose file and the images, as far as they can be checked with no engine. The cluster runs on its settings. */
@SystemTest
final class ComposeTest {
    private static final List<String> SERVICES =
            List.of("api-gateway", "state-service", "planner-service", "executor-service");

    @Test
    void composeGivesEachServiceTheEnvironmentThatTheClusterIsTestedWith() throws IOException {
        Tools.assume("docker-compose");
        Compose compose = Compose.withNewSecrets();

        JsonNode services = Json.MAPPER
                .readTree(config(compose.variables()).succeeded().out())
                .get("services");

        assertThat(services.fieldNames())
                .toIterable()
                .containsAll(SERVICES)
                .contains("kafka", "postgres")
                .hasSize(6);
        for (Map.Entry<String, JsonNode> service : services.properties()) {
            assertThat(service.getValue().get("environment"))
                    .isEqualTo(Json.MAPPER.valueToTree(compose.environment(service.getKey())));
            // Either would keep --scale from starting a second container.
            assertThat(service.getValue().has("container_name")).isFalse();
            assertThat(service.getValue().has("ports"))
                    .isEqualTo(service.getKey().equals("api-gateway"));
        }
        assertThat(services.at("/api-gateway/ports/0/host_ip").asText()).isEqualTo("127.0.0.1");
    }

    @Test
    void noSecretHasADefault() throws IOException {
        Tools.assume("docker-compose");
        Compose compose = Compose.withNewSecrets();

        assertThat(compose.variables().values()).hasSize(7).doesNotHaveDuplicates();
        for (String secret : compose.variables().keySet()) {
            assertThat(config(compose.with(secret, "").variables()).exited(1).printed())
                    .contains(secret, "run deploy/make-env.sh");
        }
    }

    @Test
    void theSecretsAreKeptPrivateAndNeverReplaced(Lab lab) throws IOException {
        Path file = lab.directory().resolve("my env");
        Program.run("deploy/make-env.sh", file.toString()).succeeded();
        String first = Files.readString(file);

        assertThat(Program.run("deploy/make-env.sh", file.toString()).exited(1).printed())
                .contains("exists");
        assertThat(file).hasContent(first);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    /** The cluster replaces the addresses with those of loopback, so they are checked here. */
    @Test
    void theAddressesAndTheImagesAreThoseOfTheServices() throws IOException {
        Compose compose = Compose.withNewSecrets();
        String dockerfile = Files.readString(Build.ROOT.resolve("deploy/Dockerfile"));
        Map<String, String> postgres = compose.environment("postgres");

        assertThat(dockerfile).containsOnlyOnce("\nUSER ").contains("\nUSER 10001:10001\n");
        for (String service : SERVICES) {
            JsonNode entry = Compose.services().get(service);
            Map<String, String> environment = compose.environment(service);
            assertThat(entry.at("/build/target").asText()).isEqualTo(service);
            assertThat(dockerfile).contains("""
                    FROM runtime AS %s
                    COPY --from=build /source/%1$s/target/quarkus-app /app
                    EXPOSE %s
                    """.formatted(service, port(service)));
            assertThat(entry.at("/healthcheck/test").asText()).contains(":" + port(service) + "/q/health/ready");
            if (!service.equals("state-service")) {
                assertThat(environment)
                        .containsEntry("SLIPWAY_STATE_URL", "http://state-service:" + port("state-service"))
                        .doesNotContainKeys("SLIPWAY_SECRET_KEY", "SLIPWAY_DATABASE_PASSWORD");
            }
            if (!service.equals("api-gateway")) {
                assertThat(compose.environment("kafka"))
                        .containsEntry(
                                "KAFKA_ADVERTISED_LISTENERS", "BROKER://" + environment.get("KAFKA_BOOTSTRAP_SERVERS"));
            }
        }
        assertThat(compose.environment("state-service"))
                .containsEntry("SLIPWAY_DATABASE_URL", "postgresql://postgres:5432/" + postgres.get("POSTGRES_DB"))
                .containsEntry("SLIPWAY_DATABASE_USER", postgres.get("POSTGRES_USER"))
                .containsEntry("SLIPWAY_DATABASE_PASSWORD", postgres.get("POSTGRES_PASSWORD"));
    }

    @Test
    @Tag("slow")
    void aBrokerWithTheFilesSettingsAdmitsOnlyItsPassword(Lab lab) throws Exception {
        Compose compose = Compose.withNewSecrets();
        String address = Loopback.HOST + ":" + Loopback.freePort();
        String controller = ":" + Loopback.freePort();
        Map<String, String> settings = new HashMap<>();
        compose.environment("kafka")
                .forEach((name, value) -> settings.put(
                        name.replaceFirst("^KAFKA_", "")
                                .toLowerCase(Locale.ROOT)
                                .replace('_', '.'),
                        value.replaceAll("(kafka)?:9092", address).replace(":9093", controller)));
        lab.closeLater(new Broker(lab.directory(), Uuid.fromString(settings.get("cluster.id")), settings, List.of()));

        try (Admin admin = admin(compose, address);
                Admin stranger = admin(compose.with("KAFKA_PASSWORD", "another"), address)) {
            admin.createTopics(List.of(new NewTopic("proof", 1, (short) 1)))
                    .all()
                    .get();
            assertThatThrownBy(() -> stranger.listTopics().names().get())
                    .hasCauseInstanceOf(SaslAuthenticationException.class);
        }
    }

    private static Admin admin(Compose compose, String address) throws IOException {
        Properties client = new Properties();
        new Launch(new Settings(Map.of(), compose.environment("state-service")))
                .usingKafka()
                .derived()
                .forEach((name, value) -> client.setProperty(name.substring("kafka.".length()), value));
        client.setProperty("bootstrap.servers", address);
        return Admin.create(client);
    }

    private static String port(String service) throws IOException {
        Properties settings = new Properties();
        try (var text = Files.newBufferedReader(
                Build.ROOT.resolve(service + "/src/main/resources/META-INF/microprofile-config.properties"))) {
            settings.load(text);
        }
        return settings.getProperty("quarkus.http.port");
    }

    private static Outcome config(Map<String, String> variables) throws IOException {
        return Program.run(
                List.of("docker-compose", "--file=" + Compose.FILE, "--env-file=/dev/null", "config", "--format=json"),
                variables,
                Build.ROOT);
    }
}
