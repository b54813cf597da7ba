package dev.slipway.contracts.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.ErrorResponse;
import dev.slipway.contracts.bundle.Blobs;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

/** Authenticated, blocking calls to the state service. Every failure is a {@link RefusedException}. */
public final class StateClient implements Blobs {
    private static final Duration TIMEOUT = Duration.ofSeconds(90);

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .connectTimeout(Duration.ofSeconds(5))
            .build();
    private final URI address;
    private final String token;

    public StateClient(URI address, String token) {
        this.address = address;
        this.token = token;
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
            return new RefusedException(response.statusCode(), requireNonNull(error));
        } catch (RuntimeException unreadable) {
            return unavailable("answered with status " + response.statusCode());
        }
    }

    private static RefusedException unavailable(String how) {
        return new RefusedException(503, "unavailable", "The state service " + how + ".");
    }
}
