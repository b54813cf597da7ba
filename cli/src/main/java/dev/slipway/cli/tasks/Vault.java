package dev.slipway.cli.tasks;

import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_OK;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Words;
import dev.slipway.configuration.tasks.file.VaultAccess;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.crypto.Pem;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads secrets from Vault or OpenBao. */
final class Vault implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofSeconds(60);

    private record Answer(int status, JsonNode body) {}

    private final VaultAccess access;
    private final HttpClient http;
    private @Nullable String token;
    private boolean wrapped;

    Vault(VaultAccess access) {
        this.access = access;
        this.token = access.token();
        this.wrapped = access.unwrapToken();
        HttpClient.Builder builder = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                // A standby node points to the active one.
                .followRedirects(HttpClient.Redirect.NORMAL)
                .connectTimeout(access.dialTimeout().isPositive() ? access.dialTimeout() : TIMEOUT);
        try {
            http = builder.sslContext(Pem.context(access.tls())).build();
        } catch (IllegalArgumentException e) {
            throw new CommandException("Cannot use TLS with " + access + ". " + e.getMessage(), e);
        }
    }

    /** The {@code data} of a secret. The path may end in a query, and need not have the {@code data/} of a versioned store. */
    Optional<JsonNode> read(String written) {
        if (wrapped) {
            unwrap();
        }
        String[] parts = written.strip().split("\\?", 2);
        String path = parts[0].replaceAll("^/+|/+$", "");
        Answer answer = send("GET", locate(path), parts.length > 1 ? parts[1] : null);
        if (answer.status() == HTTP_NOT_FOUND && answer.body().isObject()) {
            return Optional.empty();
        }
        return Optional.of(require(answer).path("data")).filter(JsonNode::isObject);
    }

    @Override
    public void close() {
        http.shutdownNow();
    }

    /** It can be done only once for a token. */
    private void unwrap() {
        Answer answer = send("POST", "sys/wrapping/unwrap", null);
        token = require(answer).at("/auth/client_token").textValue();
        wrapped = false;
        if (token == null) {
            throw new CommandException("unwrap_token is set, and what the token wraps is not a token.");
        }
    }

    /** Version 2 of the key-value engine keeps its secrets a level down. If Vault does not say which it is, it is not that. */
    private String locate(String path) {
        JsonNode mount =
                send("GET", "sys/internal/ui/mounts/" + path, null).body().path("data");
        String prefix = mount.path("path").asText();
        if (!mount.path("type").asText().equals("kv")
                || !mount.at("/options/version").asText().equals("2")
                || !path.startsWith(prefix)) {
            return path;
        }
        String inside = path.substring(prefix.length());
        return inside.startsWith("data/") || inside.startsWith("metadata/") ? path : prefix + "data/" + inside;
    }

    private JsonNode require(Answer answer) {
        if (answer.status() == HTTP_OK && answer.body().isObject()) {
            return answer.body();
        }
        JsonNode errors = answer.body().path("errors");
        if (!errors.isArray()) {
            throw new CommandException("What is at " + access.address() + " answers with status " + answer.status()
                    + ", and not as Vault does.");
        }
        String words = errors.valueStream()
                .map(JsonNode::asText)
                .collect(Collectors.joining(" "))
                .replaceAll("\\s+", " ")
                .strip();
        if (answer.status() == HTTP_FORBIDDEN && token == null) {
            throw new CommandException(access + " needs a token. Set VAULT_TOKEN, or token in the vault block.");
        }
        throw new CommandException(access
                + (answer.status() == HTTP_FORBIDDEN
                        ? " denies the token: "
                        : " answers with status " + answer.status() + ": ")
                + words);
    }

    private Answer send(String method, String path, @Nullable String query) {
        try {
            HttpResponse<byte[]> response = http.send(
                    request(path, query)
                            .method(method, HttpRequest.BodyPublishers.noBody())
                            .build(),
                    HttpResponse.BodyHandlers.ofByteArray());
            return new Answer(response.statusCode(), parse(response.body()));
        } catch (IOException e) {
            throw new CommandException(
                    access + " does not answer: "
                            + (e instanceof ConnectException ? "no connection could be made" : Words.reason(e)) + ".",
                    e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CommandException("Interrupted while waiting for " + access + ".", e);
        }
    }

    private HttpRequest.Builder request(String path, @Nullable String query) {
        try {
            String escaped = new URI(null, null, "/v1/" + path, query, null).toASCIIString();
            HttpRequest.Builder request = HttpRequest.newBuilder(
                            URI.create(access.address().toString().replaceFirst("/+$", "") + escaped))
                    .timeout(TIMEOUT)
                    // An agent or a proxy may insist on it.
                    .header("X-Vault-Request", "true");
            Optional.ofNullable(token).ifPresent(value -> request.header("X-Vault-Token", value));
            Optional.ofNullable(access.namespace()).ifPresent(value -> request.header("X-Vault-Namespace", value));
            return request;
        } catch (URISyntaxException | IllegalArgumentException mayQuoteTheToken) {
            throw new CommandException(
                    "The address, the token or the namespace of " + access + " cannot be put in a request.");
        }
    }

    private static JsonNode parse(byte[] body) {
        try {
            return Json.MAPPER.readTree(body);
        } catch (IOException notJson) {
            return MissingNode.getInstance();
        }
    }
}
