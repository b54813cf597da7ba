package dev.slipway.contracts.consul;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.crypto.Pem;
import dev.slipway.contracts.tasks.ConsulAccess;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.Base64;
import java.util.Optional;

/** Blocking calls to one Consul agent. Every failure is a {@link ConsulException}. */
public final class ConsulClient implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofSeconds(20);
    private static final int LONGEST_QUOTE = 300;

    /**
     * An answer.
     *
     * @param body absent for a key that does not exist
     * @param filtered Consul says that the token may not see all of it
     */
    public record Answer(Optional<JsonNode> body, long index, boolean filtered) {}

    private final ConsulAccess access;
    private final HttpClient http;

    public ConsulClient(ConsulAccess access) {
        this.access = access;
        HttpClient.Builder builder = HttpClient.newBuilder()
                .connectTimeout(access.dialTimeout().isPositive() ? access.dialTimeout() : TIMEOUT)
                .proxy(HttpClient.Builder.NO_PROXY);
        try {
            // Over TLS, HTTP/2 carries many queries on one connection.
            this.http = ("https".equals(access.address().getScheme())
                            ? builder.sslContext(Pem.context(access.tls()))
                            : builder.version(HttpClient.Version.HTTP_1_1))
                    .build();
        } catch (IllegalArgumentException e) {
            throw new ConsulException("Cannot use TLS with " + access + ". " + e.getMessage(), false);
        }
    }

    public static String escape(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    public static String keyPath(String key) {
        return "/v1/kv/" + escape(key.replaceFirst("^/+", "")).replace("%2F", "/");
    }

    /** The value of an entry in an answer about keys. */
    public static String value(JsonNode entry) {
        return new String(Base64.getDecoder().decode(entry.path("Value").asText("")), UTF_8);
    }

    public Optional<String> key(String path) {
        return get(keyPath(path)).body().map(entries -> value(entries.path(0)));
    }

    /** {@code path} is escaped already, and may have a query. */
    public Answer get(String path) {
        return read(path, TIMEOUT);
    }

    /** A blocking query: it answers when the index has moved past {@code index}, or after about {@code wait}. */
    public Answer await(String path, long index, Duration wait) {
        // Consul adds up to a sixteenth to the wait.
        return read(
                path + (path.contains("?") ? "&" : "?") + "index=" + index + "&wait=" + wait.toSeconds() + "s",
                wait.plus(wait.dividedBy(16)).plus(TIMEOUT));
    }

    public void put(String path, Object body) {
        HttpResponse<byte[]> response =
                send(request(path, TIMEOUT).PUT(HttpRequest.BodyPublishers.ofByteArray(Json.bytes(body))));
        if (response.statusCode() != 200) {
            throw refusal(response);
        }
    }

    @Override
    public void close() {
        http.shutdownNow();
    }

    private Answer read(String path, Duration timeout) {
        HttpResponse<byte[]> response = send(request(path, timeout));
        Optional<String> index =
                response.headers().firstValue("X-Consul-Index").filter(text -> text.matches("\\d{1,18}"));
        boolean noKey = response.statusCode() == 404 && path.startsWith("/v1/kv/");
        if (response.statusCode() != 200 && !noKey) {
            throw refusal(response);
        }
        // Another server on the port must not pass for a Consul that has nothing.
        if (index.isEmpty()) {
            throw notConsul();
        }
        try {
            return new Answer(
                    noKey ? Optional.empty() : Optional.of(Json.MAPPER.readTree(response.body())),
                    Long.parseLong(index.get()),
                    response.headers()
                            .firstValue("X-Consul-Results-Filtered-By-ACLs")
                            .equals(Optional.of("true")));
        } catch (IOException e) {
            throw notConsul();
        }
    }

    private HttpRequest.Builder request(String path, Duration timeout) {
        try {
            HttpRequest.Builder request = HttpRequest.newBuilder(
                            URI.create(access.address().toString().replaceFirst("/+$", "") + path))
                    .timeout(timeout);
            if (access.token() != null) {
                request.header("X-Consul-Token", access.token());
            }
            if (access.basicAuth() != null) {
                request.header(
                        "Authorization",
                        "Basic "
                                + Base64.getEncoder()
                                        .encodeToString(access.basicAuth().getBytes(UTF_8)));
            }
            return request;
        } catch (IllegalArgumentException e) {
            throw new ConsulException("The address or the token of " + access + " cannot be put in a request.", false);
        }
    }

    private HttpResponse<byte[]> send(HttpRequest.Builder request) {
        try {
            return http.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
        } catch (IOException e) {
            String cause = switch (e) {
                case HttpTimeoutException late -> "it timed out";
                case ConnectException refused -> "no connection could be made";
                default -> requireNonNullElse(e.getMessage(), "the connection was closed");
            };
            throw new ConsulException(access + " does not answer: " + cause + ".", true);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ConsulException(access + " had not answered when the call was given up.", true);
        }
    }

    private ConsulException refusal(HttpResponse<byte[]> response) {
        String words =
                new String(response.body(), UTF_8).replaceAll("\\p{Cc}+", " ").strip();
        int status = response.statusCode();
        return new ConsulException(
                access
                        + (status == 403 ? " denies the token: " : " answers with status " + status + ": ")
                        + words.substring(0, Math.min(words.length(), LONGEST_QUOTE)),
                (status >= 500 && !words.contains("Failed to create boolean expression")) || status == 429);
    }

    private ConsulException notConsul() {
        return new ConsulException("What answers at " + access.address() + " is not Consul.", true);
    }
}
