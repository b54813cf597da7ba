package dev.slipway.executor.openstack.access;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.slipway.executor.provider.ProviderException;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.stream.IntStream;

/** A service's answer, whatever its status. */
public final class Reply {
    private static final int LONGEST_REASON = 600;

    private final HttpResponse<String> response;
    private final JsonNode json;

    Reply(HttpResponse<String> response) {
        this.response = response;
        this.json = parse(response.body());
    }

    /** Whether a failure is a service's answer with one of these statuses. */
    public static boolean is(RuntimeException failure, int... statuses) {
        return failure instanceof ProviderException refusal
                && IntStream.of(statuses).anyMatch(status -> refusal.code().equals(code(status)));
    }

    public JsonNode json() {
        return json;
    }

    /** The object under a key of the body. */
    public <T> T read(String key, Class<T> type) {
        return Wire.read(json.path(key), type);
    }

    /** When it was sent, by the cloud's clock. */
    public Optional<Instant> date() {
        return header("Date").flatMap(Reply::time);
    }

    int status() {
        return response.statusCode();
    }

    boolean isSuccess() {
        return status() / 100 == 2;
    }

    Optional<String> header(String name) {
        return response.headers().firstValue(name);
    }

    /** Older services throttle with 413, which is also their answer when a quota is used up. */
    boolean isThrottled() {
        return status() == 429 || (status() == 413 && retryAfter().isPositive());
    }

    Duration retryAfter() {
        String text = header("Retry-After").orElse("0");
        return text.matches("\\d{1,6}")
                ? Duration.ofSeconds(Long.parseLong(text))
                : time(text)
                        .map(end -> Duration.between(date().orElseGet(Instant::now), end))
                        .orElse(Duration.ZERO);
    }

    /** The failure, in the service's own words. After a fault of the server the request may have taken effect. */
    ProviderException failure(String service) {
        String message = service + " answered " + response.request().method() + " "
                + response.uri().getRawPath() + " with " + status() + ": " + reason();
        return status() >= 500
                ? ProviderException.uncertain(code(status()), message)
                : new ProviderException(code(status()), message);
    }

    /** Each service wraps its message in another key, and Glance and the load balancers send HTML. */
    private String reason() {
        JsonNode message = json.findValue("message");
        String text = message != null && message.isTextual() ? message.asText() : response.body();
        text = text.replaceAll("(?i)</?(html|head|title|body|h1|br|p|hr|center|address|!doctype)\\b[^>]*>", " ")
                .replaceAll("[\\s\\p{Cntrl}]+", " ")
                .strip();
        if (status() / 100 == 3) {
            text = "It points to " + header("Location").orElse("another address")
                    + ", and a redirection is not followed.";
        }
        text = text.length() > LONGEST_REASON ? text.substring(0, LONGEST_REASON) + "..." : text;
        return text.isEmpty() ? "It gave no reason." : text.endsWith(".") ? text : text + ".";
    }

    private static String code(int status) {
        return "openstack_" + status;
    }

    private static Optional<Instant> time(String text) {
        try {
            return Optional.of(ZonedDateTime.parse(text, DateTimeFormatter.RFC_1123_DATE_TIME)
                    .toInstant());
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }

    private static JsonNode parse(String body) {
        try {
            return Wire.MAPPER.readTree(body);
        } catch (IOException e) {
            return MissingNode.getInstance();
        }
    }
}
