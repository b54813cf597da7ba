package dev.slipway.gateway.tasks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.crypto.Digests;
import dev.slipway.contracts.tasks.Delivery;
import dev.slipway.gateway.http.Parameters;
import java.io.ByteArrayOutputStream;
import java.net.URLDecoder;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A request from GitHub, GitLab, or a sender that signs as either does. {@code headers} gives null for one that is absent. */
record Webhook(Function<String, @Nullable String> headers, Supplier<byte[]> content) {
    private static final Duration OLDEST_SIGNATURE = Duration.ofMinutes(5);
    private static final String KEY_PREFIX = "whsec_";
    private static final String FORM_FIELD = "payload=";

    boolean provesToKnow(String secret, Instant now) {
        byte[] key = secret.getBytes(UTF_8);
        return header("X-Hub-Signature-256")
                        .filter(given ->
                                same(given, "sha256=" + HexFormat.of().formatHex(Digests.hmac(key, content.get()))))
                        .isPresent()
                || header("X-Gitlab-Token").filter(given -> same(given, secret)).isPresent()
                || isSignedWithTime(secret, now);
    }

    /** A sender that gives no id has none of its deliveries dropped. */
    Delivery delivery() {
        String id = header("X-GitHub-Delivery", "webhook-id", "Idempotency-Key", "X-Gitlab-Event-UUID")
                .orElseGet(() -> UUID.randomUUID().toString());
        return new Delivery(header("X-GitHub-Event", "X-Gitlab-Event").orElse(""), id, payload());
    }

    /** GitHub sends one when a webhook is set up. */
    boolean isPing() {
        return header("X-GitHub-Event").equals(Optional.of("ping"));
    }

    /** GitLab's signing token, which follows the Standard Webhooks specification. */
    private boolean isSignedWithTime(String secret, Instant now) {
        Optional<String> time = header("webhook-timestamp")
                .filter(text -> text.matches("\\d{1,12}"))
                .filter(text -> Duration.between(Instant.ofEpochSecond(Long.parseLong(text)), now)
                                .abs()
                                .compareTo(OLDEST_SIGNATURE)
                        <= 0);
        if (time.isEmpty()
                || !secret.matches(KEY_PREFIX + "([A-Za-z0-9+/]{4})+([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?")) {
            return false;
        }
        ByteArrayOutputStream signed = new ByteArrayOutputStream();
        signed.writeBytes((header("webhook-id").orElse("") + "." + time.get() + ".").getBytes(UTF_8));
        signed.writeBytes(content.get());
        String expected = "v1,"
                + Base64.getEncoder()
                        .encodeToString(Digests.hmac(
                                Base64.getDecoder().decode(secret.substring(KEY_PREFIX.length())),
                                signed.toByteArray()));
        return Pattern.compile(" ")
                .splitAsStream(header("webhook-signature").orElse(""))
                .anyMatch(given -> same(given, expected));
    }

    /** GitHub's default is a form whose one field holds the JSON. */
    private JsonNode payload() {
        String text = new String(content.get(), UTF_8);
        try {
            String json =
                    text.startsWith(FORM_FIELD) ? URLDecoder.decode(text.substring(FORM_FIELD.length()), UTF_8) : text;
            return json.isBlank()
                    ? NullNode.getInstance()
                    : Json.MAPPER
                            .reader()
                            .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                            .readTree(json);
        } catch (JsonProcessingException | IllegalArgumentException e) {
            throw Parameters.bad("A webhook's body must be JSON, or a form with JSON in the field \"payload\".");
        }
    }

    private Optional<String> header(String... names) {
        return Arrays.stream(names)
                .flatMap(name -> Stream.ofNullable(headers.apply(name)))
                .filter(value -> !value.isEmpty())
                .findFirst();
    }

    private static boolean same(String given, String expected) {
        return MessageDigest.isEqual(Digests.sha256(given.getBytes(UTF_8)), Digests.sha256(expected.getBytes(UTF_8)));
    }
}
