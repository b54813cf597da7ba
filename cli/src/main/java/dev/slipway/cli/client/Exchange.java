package dev.slipway.cli.client;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.slipway.cli.shell.CommandException;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.ErrorResponse;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import javax.net.ssl.HttpsURLConnection;

/** One attempt at a request. It uses {@link HttpURLConnection}, which starts far sooner than the newer client. */
final class Exchange {
    private static final int CONNECT_TIMEOUT_MILLIS = 10_000;
    private static final int CHUNK_SIZE = 64 << 10;
    private static final int LONGEST_ERROR = 16 << 20;
    private static final Set<Integer> TEMPORARY = Set.of(429, 502, 503, 504);

    private Exchange() {}

    /** The body of a successful answer. Throws {@link IOException} where another attempt may fare better. */
    static InputStream send(Server server, Server.Access access, Request request) throws IOException {
        if (request.method().equals("PATCH")) {
            return patch(server, access, request);
        }
        HttpURLConnection connection = open(server, access, request);
        Content content = request.content();
        if (content != null) {
            upload(connection, content);
        }
        int status = connection.getResponseCode();
        if (status < 0) {
            connection.disconnect();
            throw new CommandException("What listens at " + access.address() + " does not speak HTTP.");
        }
        if (status / 100 == 2) {
            return connection.getInputStream();
        }
        try (InputStream in = connection.getErrorStream()) {
            byte[] body = in == null ? new byte[0] : in.readNBytes(LONGEST_ERROR);
            throw refusal(server, access, status, body, name -> Optional.ofNullable(connection.getHeaderField(name)));
        }
    }

    /** {@link HttpURLConnection} refuses this one method. */
    private static InputStream patch(Server server, Server.Access access, Request request) throws IOException {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        requireNonNull(request.content()).writeTo(content);
        HttpRequest.Builder message;
        try {
            message = HttpRequest.newBuilder(URI.create(access.address() + request.path()));
        } catch (IllegalArgumentException e) {
            throw new CommandException(
                    "This command cannot use the host name in " + access.address() + ". Give the server's IP address.",
                    e);
        }
        message.method(request.method(), HttpRequest.BodyPublishers.ofByteArray(content.toByteArray()));
        headers(access, request).forEach(message::header);
        if (request.timeout().isPositive()) {
            message.timeout(request.timeout());
        }
        HttpClient.Builder builder = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(Duration.ofMillis(CONNECT_TIMEOUT_MILLIS));
        server.tls().ifPresent(builder::sslContext);
        if (server.local()) {
            builder.proxy(HttpClient.Builder.NO_PROXY);
        }
        try (HttpClient client = builder.build()) {
            HttpResponse<byte[]> answer = client.send(message.build(), HttpResponse.BodyHandlers.ofByteArray());
            if (answer.statusCode() / 100 != 2) {
                throw refusal(server, access, answer.statusCode(), answer.body(), answer.headers()::firstValue);
            }
            return new ByteArrayInputStream(answer.body());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CommandException("Interrupted while waiting for the server.", e);
        }
    }

    private static ApiException refusal(
            Server server, Server.Access access, int status, byte[] body, Function<String, Optional<String>> headers)
            throws UnavailableException {
        if (status == HttpURLConnection.HTTP_UNAUTHORIZED) {
            String cause = server.local() || access.token().isEmpty()
                    ? ""
                    : parse(body).map(error -> " " + error.message()).orElse("");
            return new ApiException(status, ApiError.of("unauthorized", tokenAdvice(server, access) + cause));
        }
        ApiError error = parse(body)
                .orElseGet(() -> ApiError.of(
                        "unexpected_answer",
                        access.address() + " answered with HTTP status " + status
                                + ", and not as a Slipway server does."
                                + headers.apply("Location")
                                        .map(location -> " It points to " + location + ".")
                                        .orElse("")));
        if (TEMPORARY.contains(status)) {
            throw new UnavailableException(
                    error.message(), retryAfter(headers.apply("Retry-After").orElse("")));
        }
        return new ApiException(status, error);
    }

    private static HttpURLConnection open(Server server, Server.Access access, Request request) throws IOException {
        java.net.URL url = URI.create(access.address() + request.path()).toURL();
        HttpURLConnection connection = (HttpURLConnection)
                (server.local() ? url.openConnection(java.net.Proxy.NO_PROXY) : url.openConnection());
        connection.setRequestMethod(request.method());
        connection.setConnectTimeout(CONNECT_TIMEOUT_MILLIS);
        connection.setReadTimeout((int) request.timeout().toMillis());
        // A redirect would turn a POST into a GET, and could take the token elsewhere.
        connection.setInstanceFollowRedirects(false);
        if (connection instanceof HttpsURLConnection secure) {
            server.tls().ifPresent(context -> secure.setSSLSocketFactory(context.getSocketFactory()));
        }
        headers(access, request).forEach(connection::setRequestProperty);
        return connection;
    }

    private static Map<String, String> headers(Server.Access access, Request request) {
        Map<String, String> headers = new HashMap<>(Map.of("Accept", "*/*"));
        if (!access.token().isEmpty()) {
            headers.put("Authorization", "Bearer " + access.token());
        }
        headers.putAll(request.headers());
        return headers;
    }

    private static void upload(HttpURLConnection connection, Content content) throws IOException {
        connection.setDoOutput(true);
        connection.setChunkedStreamingMode(CHUNK_SIZE);
        OutputStream out = connection.getOutputStream();
        try {
            content.writeTo(out);
            out.close();
        } catch (IOException | RuntimeException e) {
            // Closing the stream would pass the part that was written off as the whole.
            connection.disconnect();
            throw e;
        }
    }

    private static Optional<ApiError> parse(byte[] body) {
        try {
            return Optional.ofNullable(Json.read(body, ErrorResponse.class))
                    .map(ErrorResponse::error)
                    .filter(error -> error.message() != null)
                    .map(error -> new ApiError(
                            error.message(),
                            requireNonNullElse(error.code(), "error"),
                            requireNonNullElse(error.diagnostics(), List.of())));
        } catch (UncheckedIOException notJson) {
            return Optional.empty();
        }
    }

    private static String tokenAdvice(Server server, Server.Access access) {
        if (server.local()) {
            return "The server at " + access.address() + " refused the token in SLIPWAY_HOME. It may belong to another"
                    + " home: set SLIPWAY_PORT to a free port.";
        }
        return access.token().isEmpty()
                ? "The server at " + access.address() + " needs a token. Set SLIPWAY_TOKEN."
                : "The server at " + access.address() + " refused the token in SLIPWAY_TOKEN.";
    }

    private static Duration retryAfter(String header) {
        return Duration.ofSeconds(header.matches("\\d{1,18}") ? Math.min(Long.parseLong(header), 60) : 0);
    }
}
