package dev.slipway.cli.tasks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.cli.local.Loopback;
import dev.slipway.cli.local.Programs;
import dev.slipway.cli.testing.TestShell;
import dev.slipway.configuration.tasks.file.SyncConfiguration;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.crypto.Pem;
import dev.slipway.contracts.tasks.TlsSettings;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Templates that read secrets, against a real Vault with TLS. */
@Timeout(120)
class VaultTest {
    private static final String ROOT = "root-for-tests";

    /** Its input closes even if the JVM is killed. */
    private static final String SUPERVISED =
            "exec 3<&0; \"$@\" & server=$!; (read -r _ <&3; kill $server) >/dev/null 2>&1 & wait $server";

    @TempDir
    static Path home;

    private static Process vault;
    private static String address;

    @TempDir
    Path directory;

    @BeforeAll
    @Timeout(300)
    static void start() throws Exception {
        Optional<Path> program = Programs.findIn(System.getenv("PATH"), "vault");
        assumeTrue(program.isPresent(), "Vault is not installed");
        String listener = "127.0.0.1:" + Loopback.freePort();
        address = "https://" + listener;
        ProcessBuilder command = new ProcessBuilder(
                        "sh",
                        "-c",
                        SUPERVISED,
                        "sh",
                        program.get().toString(),
                        "server",
                        "-dev-tls",
                        "-dev-tls-cert-dir=" + home,
                        "-dev-no-store-token",
                        "-dev-root-token-id=" + ROOT,
                        "-dev-listen-address=" + listener,
                        "-log-level=error")
                .redirectErrorStream(true);
        command.environment().keySet().retainAll(List.of("PATH"));
        // Without a bus, a library of Vault's would start a D-Bus daemon of its own.
        command.environment()
                .putAll(Map.of(
                        "HOME",
                        home.toString(),
                        "DBUS_SESSION_BUS_ADDRESS",
                        "disabled:",
                        "CHECKPOINT_DISABLE",
                        "1",
                        "AWS_EC2_METADATA_DISABLED",
                        "true"));
        vault = command.start();
        awaitReady(vault.inputReader(UTF_8));
        post("sys/mounts/old", "{\"type\": \"kv\"}");
        post("old/a%20b", "{\"word\": \"plain\"}");
        post("secret/data/db", "{\"data\": {\"word\": \"first\"}}");
        post("secret/data/db", "{\"data\": {\"word\": \"second\"}}");
        post("secret/data/gone", "{\"data\": {\"word\": \"deleted\"}}");
        post("secret/delete/gone", "{\"versions\": [1]}");
    }

    @AfterAll
    static void stop() throws IOException, InterruptedException {
        if (vault != null) {
            vault.getOutputStream().close();
            vault.waitFor();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "old/a b, .Data.word, plain",
        "secret/db, .Data.data.word, second",
        "/secret/data/db, .Data.data.word, second",
        "secret/db?version=1, .Data.data.word, first"
    })
    void bothVersionsOfTheKeyValueEngineAreRead(String path, String field, String value) throws IOException {
        assertThat(fill(trusting("token = \"" + ROOT + "\""), path, field)).isEqualTo(value);
    }

    @ParameterizedTest
    @CsvSource({"old/none", "secret/none", "secret/gone", "unmounted/a"})
    void aMissingSecretIsAMistakeInTheConfiguration(String path) {
        assertThatThrownBy(() -> fill(trusting("token = \"" + ROOT + "\""), path, ".Data.word"))
                .isInstanceOf(DiagnosticException.class);
    }

    @Test
    void aWrappedTokenInAFileServesOnce() throws Exception {
        String wrapper = post("auth/token/create", "{}", "X-Vault-Wrap-TTL", "1h")
                .at("/wrap_info/token")
                .asText();
        Files.writeString(directory.resolve("token"), wrapper + "\n");
        String block = trusting("vault_agent_token_file = \"token\"\nunwrap_token = true");
        assertThat(fill(block, "secret/db", ".Data.data.word")).isEqualTo("second");
        assertThatThrownBy(() -> fill(block, "secret/db", ".Data.data.word"))
                .hasMessageContaining("wrapping token is not valid")
                .hasMessageNotContaining(wrapper);
    }

    @Test
    void aRefusalNamesItsCause() {
        assertThatThrownBy(() -> fill(trusting("token = \"wrong\""), "secret/db", ".Data.word"))
                .hasMessageContainingAll("secret/db", "denies the token");
        assertThatThrownBy(() -> fill(trusting(""), "secret/db", ".Data.word")).hasMessageContaining("needs a token");
        assertThatThrownBy(() -> fill("", "secret/db", ".Data.word")).hasMessageContaining("certification path");
    }

    private static String trusting(String options) {
        return options + "\ntls { ca_cert = \"" + home.resolve("vault-ca.pem") + "\" }";
    }

    private String fill(String options, String path, String field) throws IOException {
        Path file = Files.writeString(directory.resolve("sync.hcl"), """
                vault {
                  address = "%s"
                  %s
                }
                terraform_provider "p" {
                  word = "{{ with secret \\"%s\\" }}{{ %s }}{{ end }}"
                }
                """.formatted(address, options, path, field));
        var shell = new TestShell(directory).shell();
        SyncConfiguration configuration = SyncConfiguration.load(List.of(file), directory, shell.environment());
        try (Lookups lookups = new Lookups(shell, Optional.empty(), configuration.vault())) {
            return configuration
                    .setup(lookups)
                    .providers()
                    .getFirst()
                    .arguments()
                    .get("word")
                    .asText();
        }
    }

    private static void awaitReady(BufferedReader output) throws IOException {
        List<String> lines = new ArrayList<>();
        for (String line = output.readLine(); line != null; line = output.readLine()) {
            if (line.startsWith("Root Token:")) {
                return;
            }
            lines.add(line);
        }
        throw new AssertionError("Vault has ended:\n" + String.join("\n", lines));
    }

    /** The versioned engine refuses writes for a moment after it is mounted. */
    private static JsonNode post(String path, String body, String... headers) throws IOException, InterruptedException {
        TlsSettings tls = new TlsSettings(true, Files.readString(home.resolve("vault-ca.pem")), null, null, null);
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(address + "/v1/" + path))
                .header("X-Vault-Token", ROOT)
                .POST(HttpRequest.BodyPublishers.ofString(body));
        if (headers.length > 0) {
            request.headers(headers);
        }
        try (HttpClient http =
                HttpClient.newBuilder().sslContext(Pem.context(tls)).build()) {
            HttpResponse<String> answer;
            do {
                answer = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
            } while (answer.body().contains("Upgrading from non-versioned")
                    || answer.body().contains("Waiting for the primary"));
            assertThat(answer.statusCode()).as(answer.body()).isBetween(200, 204);
            return Json.MAPPER.readTree(answer.body());
        }
    }
}
