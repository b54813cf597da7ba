package dev.slipway.systemtests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.Json;
import dev.slipway.systemtests.harness.Cli;
import dev.slipway.systemtests.harness.Cluster;
import dev.slipway.systemtests.harness.Host;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Outcome;
import dev.slipway.systemtests.harness.Program;
import dev.slipway.systemtests.harness.Server;
import dev.slipway.systemtests.harness.Stack;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** A private key and a sensitive variable are nowhere in the clear, even when a script prints them. */
@SystemTest
final class SecretsTest {
    private final String password = "secret-" + UUID.randomUUID();

    @Test
    void inTheLocalServer(Lab lab, LocalInstance server) throws Exception {
        assertKeptSecret(lab, server, lab.hosts(1).getFirst());
    }

    @Test
    void inACluster(Lab lab, Cluster cluster) throws Exception {
        assertKeptSecret(lab, cluster, lab.clusterHosts(1).getFirst());
    }

    @Test
    void anotherSecretKeyDoesNotOpenTheDatabase(Cluster cluster) throws IOException {
        Outcome outcome = cluster.state()
                .runWith("slipway.secret-key", Base64.getEncoder().encodeToString(new byte[32]));

        assertThat(outcome.exited(1).printed()).contains("SLIPWAY_SECRET_KEY is not the key");
    }

    @Test
    void theSearchFindsAKeyInEachEncoding(Lab lab) throws IOException {
        String key = key(lab.hosts(1).getFirst());
        SecretSearch search = new SecretSearch().forKey(key);

        for (String prefix : List.of("", "a", "ab")) {
            byte[] json = (prefix + Json.text(key)).getBytes(UTF_8);
            assertThat(search.findsIn(json)).isTrue();
            assertThat(search.findsIn(HexFormat.of().formatHex(json))).isTrue();
            assertThat(search.findsIn(Base64.getEncoder().encode(json))).isTrue();
            assertThat(search.findsIn(
                            HexFormat.of().formatHex(Base64.getEncoder().encode(json))))
                    .isTrue();
        }
        assertThat(search.findsIn(password)).isFalse();
    }

    private void assertKeptSecret(Lab lab, Server server, Host host) throws Exception {
        Stack stack = lab.stack(server, "secrets").on(List.of(host));
        SecretSearch secrets = new SecretSearch().forKey(key(host)).forText(password);
        Cli cli = stack.cli().with("TF_VAR_password", password);

        // Some rows exist only while a run is open, so the search is made in the middle too.
        Program apply = lab.closeLater(cli.start("apply", "-auto-approve"));
        apply.awaitPrinted("after the secrets");
        assertThat(leaks(stack, secrets)).isEmpty();
        host.create("release");
        String shown = apply.await().succeeded().printed();

        assertThat(leaks(stack, secrets)).isEmpty();
        assertThat(shown).contains("before the secrets", "the password is ").matches(text -> !secrets.findsIn(text));
        assertThat(host.read("copied-key")).isEqualTo(key(host));
        assertThat(cli.run("output", "-raw", "password").succeeded().out()).isEqualTo(password);
    }

    /** The places that hold a secret. */
    static List<String> leaks(Stack stack, SecretSearch secrets) throws Exception {
        Server server = stack.server();
        Map<String, byte[]> places = new TreeMap<>();
        server.storage().tables().forEach((table, rows) -> places.put("table " + table, rows.getBytes(UTF_8)));
        server.storage().topics().forEach((topic, records) -> places.put("topic " + topic, records));
        // The stack's name is no secret, and shows that the tables and the topics have been read.
        assertThat(places.get("table runs")).asString(UTF_8).contains(stack.name());
        assertThat(places.get("topic slipway.changes")).asString(UTF_8).contains(stack.name());
        assertThat(places.get("topic slipway.results")).isNotEmpty();

        String run = "/v1/runs/" + stack.lastRun().id();
        for (String route : List.of(run, run + "/plan", run + "/steps", run + "/logs")) {
            places.put(route, server.api().text(route).getBytes(UTF_8));
        }
        for (Path log : server.logs()) {
            places.put(log.toString(), Files.readAllBytes(log));
        }
        return places.keySet().stream()
                .filter(place -> secrets.findsIn(places.get(place)))
                .toList();
    }

    private static String key(Host host) throws IOException {
        return Files.readString(Path.of(host.variables().keyPath()));
    }
}
