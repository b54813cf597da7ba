package dev.slipway.systemtests.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.crypto.Sealer;
import dev.slipway.standalone.machine.Loopback;
import dev.slipway.standalone.machine.Passwords;
import dev.slipway.standalone.machine.PrivateFiles;
import dev.slipway.standalone.postgres.PostgresServer;
import dev.slipway.systemtests.harness.Authority;
import dev.slipway.systemtests.harness.Cli;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.Service;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.Uuid;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * The four services with the environment and the files that the chart gives them for its example values. Kafka takes
 * only TLS with a client certificate and SCRAM, and PostgreSQL only TLS.
 */
@SystemTest
@Tag("slow")
final class SecuredClusterTest {
    private static final String KAFKA_PASSWORD = "p$$a\"s\\s${word}";
    private static final String KEY = "slipway.secret-key";

    private final Map<String, Map<String, String>> secrets = new HashMap<>();
    private final String oldKey = newKey();
    private final String adminToken = Passwords.generate();

    @Test
    void itRunsOverTlsAndItsSecretKeyIsRotated(Lab lab) throws Exception {
        Tools.assume("helm");
        Authority authority = new Authority(lab.directory());
        PostgresServer postgres = startPostgres(lab, authority);
        Chart chart = Chart.render(
                Chart.EXAMPLE,
                "--set=database.url=" + postgres.url(),
                "--set=kafka.bootstrapServers=" + startKafka(lab, authority));
        makeSecrets(authority, postgres.password());

        // The chart leaves client certificates for the state service to its env values.
        Authority.Issued caller = authority.issue("caller");
        Service state = service(
                lab,
                chart,
                "state-service",
                "prod-state",
                Map.of(
                        "slipway.tls.verify-incoming",
                        "true",
                        "slipway.tls.ca-cert",
                        authority.certificate().toString()));
        Map<String, String> calling = Map.of(
                "slipway.state-url", state.address().toString(),
                "slipway.state-client-cert", caller.certificate().toString(),
                "slipway.state-client-key", caller.key().toString());
        Service gateway = service(lab, chart, "api-gateway", "prod-gateway", calling);
        Service.startAll(List.of(
                state,
                gateway,
                service(lab, chart, "planner-service", "prod-planner", calling),
                service(lab, chart, "executor-service", "prod-executor-dmz", calling)));
        Path work = lab.directory();
        Files.writeString(work.resolve("main.tf"), """
                variable "word" {}
                resource "terraform_data" "a" { input = var.word }
                output "word" { value = terraform_data.a.output }
                """);
        Cli cli = new Cli(
                Map.of(
                        "SLIPWAY_ADDR", gateway.address().toString(),
                        "SLIPWAY_TOKEN", adminToken,
                        "SLIPWAY_STACK", "secured",
                        "SLIPWAY_CACERT", authority.certificate().toString(),
                        "SLIPWAY_CLIENT_CERT", caller.certificate().toString(),
                        "SLIPWAY_CLIENT_KEY", caller.key().toString()),
                work);

        assertThat(apply(cli, "first")).contains("1 added");
        assertThat(List.of(state.address(), gateway.address()))
                .allMatch(address -> address.getScheme().equals("https"));

        String newKey = newKey();
        Service rotated = state.replica(Map.of(KEY, newKey, "slipway.previous-secret-key", oldKey));
        lab.closeLater(rotated::kill);
        assertThat(apply(cli, "second")).contains("1 changed");

        state.restartWith(Map.of());
        assertThat(cli.run("output", "-raw", "word").succeeded().out()).isEqualTo("second");

        state.restartWith(Map.of(KEY, newKey));
        assertThat(apply(cli, "third")).contains("1 changed");
        assertThat(state.runWith(KEY, oldKey).exited(1).printed()).contains("SLIPWAY_SECRET_KEY is not the key");
    }

    private static String apply(Cli cli, String word) throws IOException {
        return cli.run("apply", "-auto-approve", "-pool=dmz", "-var=word=" + word)
                .succeeded()
                .printed();
    }

    private Service service(Lab lab, Chart chart, String module, String deployment, Map<String, String> changed)
            throws IOException {
        Service service = new Service(
                module, deployment, List.of(chart.environment(deployment, secrets, lab.directory()), changed));
        lab.closeLater(service::kill);
        return service;
    }

    private void makeSecrets(Authority authority, String databasePassword) throws Exception {
        Map<String, String> own = new HashMap<>(Map.of(
                "secret-key", oldKey,
                "admin-token", adminToken,
                "database-password", databasePassword,
                "kafka-password", KAFKA_PASSWORD));
        for (String holder : List.of("gateway", "planner", "pool-default", "pool-dmz", "pool-factory")) {
            own.put(holder + "-token", Passwords.generate());
        }
        secrets.put("slipway", own);
        for (String name : List.of(
                "postgres-ca",
                "kafka-ca",
                "kafka-client",
                "slipway-gateway-tls",
                "slipway-clients-ca",
                "slipway-state-tls")) {
            Authority.Issued issued = authority.issue(name);
            secrets.put(
                    name,
                    Map.of(
                            "ca.crt", Files.readString(authority.certificate()),
                            "tls.crt", Files.readString(issued.certificate()),
                            "tls.key", Files.readString(issued.key())));
        }
    }

    private static PostgresServer startPostgres(Lab lab, Authority authority) throws Exception {
        Path parent = Files.createTempDirectory("slipway-test-");
        lab.closeLater(() -> PrivateFiles.deleteTree(parent));
        PostgresServer postgres = lab.closeLater(new PostgresServer(parent.resolve("postgresql"), System.getenv()));
        postgres.start();
        postgres.close();
        Path data = parent.resolve("postgresql/data");
        Authority.Issued issued = authority.issue("postgres");
        PrivateFiles.write(data.resolve("server.crt"), Files.readString(issued.certificate()));
        PrivateFiles.write(data.resolve("server.key"), Files.readString(issued.key()));
        Files.writeString(data.resolve("postgresql.conf"), "\nssl = on\n", StandardOpenOption.APPEND);
        Files.writeString(data.resolve("pg_hba.conf"), "hostssl all all 127.0.0.1/32 scram-sha-256\n");
        postgres.start();
        return postgres;
    }

    private static String startKafka(Lab lab, Authority authority) throws Exception {
        String clients = Loopback.HOST + ":" + Loopback.freePort();
        String internal = Loopback.HOST + ":" + Loopback.freePort();
        String controller = Loopback.HOST + ":" + Loopback.freePort();
        Authority.Issued issued = authority.issue("kafka");
        Map<String, String> settings = Map.ofEntries(
                Map.entry("node.id", "1"),
                Map.entry("process.roles", "broker,controller"),
                Map.entry(
                        "listeners",
                        "CLIENTS://" + clients + ",INTERNAL://" + internal + ",CONTROLLER://" + controller),
                Map.entry("listener.security.protocol.map", "CLIENTS:SASL_SSL,INTERNAL:PLAINTEXT,CONTROLLER:PLAINTEXT"),
                Map.entry("inter.broker.listener.name", "INTERNAL"),
                Map.entry("controller.listener.names", "CONTROLLER"),
                Map.entry("controller.quorum.voters", "1@" + controller),
                Map.entry("offsets.topic.replication.factor", "1"),
                Map.entry("offsets.topic.num.partitions", "1"),
                Map.entry("group.initial.rebalance.delay.ms", "0"),
                Map.entry("sasl.enabled.mechanisms", "SCRAM-SHA-512"),
                Map.entry(
                        "listener.name.clients.scram-sha-512.sasl.jaas.config",
                        "org.apache.kafka.common.security.scram.ScramLoginModule required;"),
                Map.entry("listener.name.clients.ssl.client.auth", "required"),
                Map.entry("ssl.keystore.type", "PEM"),
                Map.entry("ssl.keystore.certificate.chain", Files.readString(issued.certificate())),
                Map.entry("ssl.keystore.key", Files.readString(issued.key())),
                Map.entry("ssl.truststore.type", "PEM"),
                Map.entry("ssl.truststore.certificates", Files.readString(authority.certificate())));
        lab.closeLater(new Broker(
                lab.directory(),
                Uuid.randomUuid(),
                settings,
                List.of("SCRAM-SHA-512=[name=slipway,password=" + KAFKA_PASSWORD + "]")));
        return clients;
    }

    private static String newKey() {
        return Base64.getEncoder().encodeToString(Sealer.randomBytes(Sealer.KEY_BYTES));
    }
}
