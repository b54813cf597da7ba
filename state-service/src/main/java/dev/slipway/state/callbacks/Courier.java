package dev.slipway.state.callbacks;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.Release;
import dev.slipway.contracts.api.Callback;
import dev.slipway.contracts.api.RunView;
import dev.slipway.contracts.state.RefusedException;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.time.Instant;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Makes one attempt at a callback. It follows no redirect, and keeps nothing of an answer but its status. */
final class Courier {
    /** {@code error} is absent after a success. {@code last} says that no other attempt can do better. */
    record Outcome(@Nullable String error, boolean last) {
        static final Outcome DELIVERED = new Outcome(null, true);
    }

    record Body(String type, @Nullable Instant timestamp, RunView data) {}

    private static final int GONE = 410;

    private final Destinations destinations;
    private final Duration timeout;

    Courier(Destinations destinations, Duration timeout) {
        this.destinations = destinations;
        this.timeout = timeout;
    }

    Outcome send(Callback callback, RunView run) {
        try {
            return outcome(post(callback, run));
        } catch (RefusedException noLongerAllowed) {
            return new Outcome(noLongerAllowed.error().message(), true);
        } catch (IOException | IllegalArgumentException e) {
            return new Outcome(reason(e), false);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return new Outcome("The server was stopping.", false);
        }
    }

    private int post(Callback callback, RunView run) throws IOException, InterruptedException {
        String body = Json.text(new Body("run.ended", run.endedAt(), run));
        HttpRequest.Builder request = HttpRequest.newBuilder(destinations.admit(callback.url()))
                .timeout(timeout)
                .header("Content-Type", "application/json")
                .header("User-Agent", "Slipway/" + Release.version())
                .POST(HttpRequest.BodyPublishers.ofString(body));
        new Signature(callback.secret()).headers(run.id(), Instant.now(), body).forEach(request::header);
        // A client for each attempt leaves no connection behind, whatever the receiver does with it.
        HttpClient http = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .followRedirects(HttpClient.Redirect.NEVER)
                .build();
        try {
            HttpResponse<InputStream> response = http.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
            response.body().close();
            return response.statusCode();
        } finally {
            http.shutdownNow();
        }
    }

    private static Outcome outcome(int status) {
        return switch (status / 100) {
            case 2 -> Outcome.DELIVERED;
            case 3 -> new Outcome("The receiver answered " + status + ", and redirects are not followed.", false);
            default -> new Outcome("The receiver answered " + status + ".", status == GONE);
        };
    }

    /** Not the exception's message, which can quote the answer. */
    private String reason(Exception failure) {
        return switch (failure) {
            case HttpTimeoutException late -> "The receiver did not answer within " + timeout.toMillis() + " ms.";
            case ConnectException away -> "The receiver's name is not known, or it takes no connection.";
            case SSLException tls -> "TLS failed. The server's JVM must trust the receiver's certificate.";
            default -> "The receiver closed the connection, or did not answer in HTTP.";
        };
    }
}
