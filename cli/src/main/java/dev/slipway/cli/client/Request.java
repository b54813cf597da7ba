package dev.slipway.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One HTTP request. Each that the CLI makes is safe to send twice.
 *
 * @param timeout zero for none
 */
record Request(
        String method,
        String path,
        Map<String, String> headers,
        @Nullable Content content,
        Duration timeout) {
    static final Duration USUAL_TIMEOUT = Duration.ofSeconds(90);

    static Request get(String path) {
        return new Request("GET", path, Map.of(), null, USUAL_TIMEOUT);
    }

    static Request post(String path) {
        return new Request("POST", path, Map.of("Content-Type", "application/json"), out -> {}, USUAL_TIMEOUT);
    }

    Request with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new Request(method, path, more, content, timeout);
    }

    /** Text as one segment of a path or one value of a query. */
    static String escape(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
