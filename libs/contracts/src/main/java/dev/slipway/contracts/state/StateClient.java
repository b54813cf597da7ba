package dev.slipway.contracts.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.ErrorResponse;
import dev.slipway.contracts.bundle.Blobs;
import dev.slipway.contracts.deployment.ServerTls;
import dev.slipway.contracts.deployment.Settings;
import dev.slipway.contracts.deployment.StateTls;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import javax.net.ssl.SSLException;

/** Authenticated, blocking calls to the state service. Every failure is a {@link RefusedException}. */
public final class StateClient implements Blobs {
    /** The code of the error for a credential that is another service's, or another pool's. */
    public static final String WRONG_CREDENTIAL = "wrong_credential";

    private static final Duration TIMEOUT = Duration.ofSeconds(90);

    private final HttpClient http;
    private final URI address;
    private final String token;

    /** An https address is called with the certificates that the process's settings name. */
    public StateClient(URI address, String token) {
        HttpClient.Builder builder = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(HttpClient.Builder.NO_PROXY)
                .connectTimeout(Duration.ofSeconds(5));
        if ("https".equalsIgnoreCase(address.getScheme())) {
            StateTls.context(Settings.ofProcess()).ifPresent(builder::sslContext);
        }
        this.http = builder.build();
        this.address = address;
        this.token = token.strip();
    }

    @Override
    public String put(byte[] content) {
        HttpRequest.Builder request = request("blobs")
                .header("Content-Type", "application/octet-stream")
                .POST(HttpRequest.BodyPublishers.ofByteArray(content));
        return new String(send(request), UTF_8);
    }

    @Override
    public byte[] get(String id) {
        return fetch("blobs/" + escape(id));
    }

    byte[] fetch(String path) {
        return send(request(path));
    }

    byte[] post(String path, Object body) {
        return send(request(path)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofByteArray(Json.bytes(body))));
    }

    byte[] post(String path) {
        return send(request(path).POST(HttpRequest.BodyPublishers.noBody()));
    }

    static String escape(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(address.resolve("/internal/v1/" + path))
                .timeout(TIMEOUT)
                .header("Authorization", "Bearer " + token);
    }

    private byte[] send(HttpRequest.Builder request) {
        HttpResponse<byte[]> response;
        try {
            response = http.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
        } catch (SSLException e) {
            throw unavailable("cannot be reached over TLS (" + e.getMessage() + ")");
        } catch (IOException e) {
            throw unavailable("does not answer");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw unavailable("had not answered when the call was given up");
        }
        if (response.statusCode() / 100 != 2) {
            throw refusal(response);
        }
        return response.body();
    }

    private static RefusedException refusal(HttpResponse<byte[]> response) {
        if (response.statusCode() == 401) {
            return unavailable("refuses this service's SLIPWAY_SERVICE_TOKEN");
        }
        try {
            ApiError error = Json.read(response.body(), ErrorResponse.class).error();
            // These are the operator's to put right, and no fault of the request.
            if (List.of(WRONG_CREDENTIAL, ServerTls.CERTIFICATE_REQUIRED)
                    .contains(requireNonNull(error).code())) {
                return unavailable("refuses this service. " + error.message().replaceFirst("\\.$", ""));
            }
            return new RefusedException(response.statusCode(), error);
        } catch (RuntimeException unreadable) {
            return unavailable("answered with status " + response.statusCode());
        }
    }

    private static RefusedException unavailable(String how) {
        return new RefusedException(503, "unavailable", "The state service " + how + ".");
    }
}
