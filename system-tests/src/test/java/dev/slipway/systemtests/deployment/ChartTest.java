package dev.slipway.systemtests.deployment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.contracts.Release;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.Program;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The Helm chart, as far as it can be checked with no Kubernetes. */
@SystemTest
final class ChartTest {
    private static Chart example;

    @BeforeAll
    static void render() throws IOException {
        Tools.assume("helm");
        example = Chart.render(Chart.EXAMPLE);
    }

    @Test
    void itPassesLint() throws IOException {
        assertThat(Program.run("helm", "lint", "--strict", Chart.DIRECTORY, Chart.EXAMPLE)
                        .succeeded()
                        .out())
                .contains("0 chart(s) failed");
    }

    @Test
    void everyPodHasProbesAndNoPrivilege() {
        assertThat(example.names("Deployment"))
                .containsExactlyInAnyOrder(
                        "prod-gateway", "prod-state", "prod-planner", "prod-executor-default", "prod-executor-dmz");
        for (String name : example.names("Deployment")) {
            JsonNode container = example.pod(name).at("/containers/0");
            String scheme = List.of("prod-gateway", "prod-state").contains(name) ? "HTTPS" : "HTTP";
            assertThat(example.pod(name).at("/securityContext/runAsNonRoot").asBoolean())
                    .isTrue();
            assertThat(container.at("/securityContext/readOnlyRootFilesystem").asBoolean())
                    .isTrue();
            assertThat(container.get("image").asText()).endsWith(":" + Release.version());
            assertThat(container.findValuesAsText("path"))
                    .containsExactly("/q/health/live", "/q/health/live", "/q/health/ready");
            assertThat(container.findValuesAsText("scheme")).containsOnly(scheme);
        }
        for (String name : example.names("Service")) {
            assertThat(example.find("Service", name).at("/spec/selector"))
                    .isEqualTo(example.find("Deployment", name).at("/spec/template/metadata/labels"));
        }
    }

    @Test
    void eachPodGetsOnlyItsOwnSecrets() {
        assertThat(example.pod("prod-gateway").at("/containers/0/env").findValuesAsText("key"))
                .containsExactlyInAnyOrder("gateway-token", "admin-token");
        assertThat(example.pod("prod-executor-dmz").at("/containers/0/env").findValuesAsText("key"))
                .containsExactlyInAnyOrder("pool-dmz-token", "kafka-password");
        assertThat(example.pod("prod-planner").get("volumes").findValues("secret"))
                .filteredOn(secret -> secret.get("secretName").asText().equals("slipway-state-tls"))
                .flatMap(secret -> secret.findValuesAsText("key"))
                .containsExactly("ca.crt");
    }

    @Test
    void aPoolScalesOnItsOwnQueue() {
        JsonNode scaler = example.find("ScaledObject", "prod-executor-default").get("spec");

        assertThat(example.names("ScaledObject")).hasSize(1);
        assertThat(scaler.at("/triggers/0/metadata/query").asText())
                .contains("max(slipway_queue_lag_batches{pool=\"default\",namespace=\"ops\"})");
        assertThat(example.find("Deployment", scaler.at("/scaleTargetRef/name").asText())
                        .get("spec")
                        .has("replicas"))
                .isFalse();
        assertThat(example.find("Deployment", "prod-executor-dmz")
                        .at("/spec/replicas")
                        .asInt())
                .isOne();
    }

    @Test
    void aPlainReleaseKeepsItsValuesAsText(Lab lab) throws IOException {
        Path values = Files.writeString(lab.directory().resolve("values.yaml"), """
                image: {repository: example}
                database: {url: "postgresql://db/slipway"}
                kafka: {bootstrapServers: "kafka:9092"}
                gateway: {ingress: {host: slipway.example.com, tlsSecret: public}}
                state: {env: {ODD: "a: \\"$(GATEWAY_TOKEN)\\" $$ {{ b }}", LARGE: 16777216}}
                pools: {default: null, edge: {}}
                secrets:
                  alternates: [gateway-token]
                  values: {secret-key: k, admin-token: a, gateway-token: g, alternate-gateway-token: g2,
                    planner-token: p, pool-edge-token: e, database-password: "p: \\"w\\""}
                """);
        Chart chart = Chart.render("--values=" + values);
        Map<String, String> secret = new HashMap<>();
        chart.find("Secret", "prod")
                .get("data")
                .forEachEntry((key, value) ->
                        secret.put(key, new String(Base64.getDecoder().decode(value.asText()), UTF_8)));

        assertThat(chart.environment("prod-state", Map.of("prod", secret), lab.directory()))
                .containsEntry("ODD", "a: \"$(GATEWAY_TOKEN)\" $$ {{ b }}")
                .containsEntry("LARGE", "16777216")
                .containsEntry("SLIPWAY_DATABASE_PASSWORD", "p: \"w\"")
                .containsEntry("SLIPWAY_CREDENTIALS_GATEWAY", "g,g2")
                .containsEntry("SLIPWAY_CREDENTIALS_POOLS", "edge=e");
        assertThat(chart.environment("prod-executor-edge", Map.of("prod", secret), lab.directory()))
                .containsEntry("SLIPWAY_STATE_URL", "http://prod-state.ops.svc:8559")
                .containsEntry("SLIPWAY_SERVICE_TOKEN", "e");
        assertThat(chart.names("Deployment")).doesNotContain("prod-executor-default");
        assertThat(chart.find("Ingress", "prod-gateway")
                        .findValue("service")
                        .get("name")
                        .asText())
                .isIn(chart.names("Service"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            secrets.existing=                      | It has no default
            secrets.values.secret-key=k            | not both
            image.repository=                      | Set image.repository
            database.url=                          | Set database.url
            gateway.tls.secret=                    | needs gateway.tls.secret
            executor.autoscaling.maxReplicas=13    | kafka.partitions
            executor.autoscaling.prometheusUrl=    | prometheusUrl
            kafka.saslMechanism=MD5                | saslMechanism
            kafka.tsl=true                         | tsl
            pools.Not_A_Name.replicas=1            | Not_A_Name
            """)
    void aMistakeIsNamed(String setting, String cause) throws IOException {
        assertThat(Chart.template(Chart.EXAMPLE, "--set", setting).exited(1).printed())
                .contains(cause);
    }
}
