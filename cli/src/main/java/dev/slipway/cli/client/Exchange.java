package dev.slipway.cli.client;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.cli.shell.CommandException;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.ErrorResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One attempt at a request. It uses {@link HttpURLConnection}, which starts far sooner than the newer client. */
final class Exchange {
    private static final int CONNECT_TIMEOUT_MILLIS = 10_000;
    private static final int CHUNK_SIZE = 64 << 10;
    private static final int LONGEST_ERROR = 16 << 20;
    private static final Set<Integer> TEMPORARY = Set.of(429, 502, 503, 504);

    private Exchange() {}

    /** The body of a successful answer. Throws {@link IOException} where another attempt may fare better. */
    static InputStream send(Server server, Server.Access access, Request request) throws IOException {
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
        if (status == HttpURLConnection.HTTP_UNAUTHORIZED) {
            throw new ApiException(status, ApiError.of("unauthorized", tokenAdvice(server, access)));
        }
        ApiError error = error(connection, access, status);
        if (TEMPORARY.contains(status)) {
            throw new UnavailableException(error.message(), retryAfter(connection));
        }
        throw new ApiException(status, error);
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
        connection.setRequestProperty("Accept", "*/*");
        if (!access.token().isEmpty()) {
            connection.setRequestProperty("Authorization", "Bearer " + access.token());
        }
        request.headers().forEach(connection::setRequestProperty);
        return connection;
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

    private static ApiError error(HttpURLConnection connection, Server.Access access, int status) throws IOException {
        byte[] body;
        try (InputStream in = connection.getErrorStream()) {
            body = in == null ? new byte[0] : in.readNBytes(LONGEST_ERROR);
        }
        return parse(body).orElseGet(() -> {
            String location = connection.getHeaderField("Location");
            String advice = location == null ? "" : " It points to " + location + ".";
            return ApiError.of(
                    "unexpected_answer",
                    access.address() + " answered with HTTP status " + status + ", and not as a Slipway server does."
                            + advice);
        });
    }

    private static Optional<ApiError> parse(byte[] body) {
        try {
            return Optional.ofNullable(Json.read(body, ErrorResponse.class))
                    .map(ErrorResponse::error)
                    .filter(error -> error.message() != null)
                    .map(error -> new ApiError(
                            error.message(), error.code(), requireNonNullElse(error.diagnostics(), List.of())));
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

    private static Duration retryAfter(HttpURLConnection connection) {
        return Duration.ofSeconds(Math.clamp(connection.getHeaderFieldLong("Retry-After", 0), 0, 60));
    }
}
