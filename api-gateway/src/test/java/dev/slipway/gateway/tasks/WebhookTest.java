package dev.slipway.gateway.tasks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.tasks.Delivery;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The signatures were worked out with Python's hmac. */
class WebhookTest {
    private static final String BODY = "{\"ref\": \"main\"}";
    private static final Instant NOW = Instant.ofEpochSecond(1000);

    @Test
    void gitHubSignsTheBody() {
        Map<String, String> headers = Map.of(
                "X-Hub-Signature-256", "sha256=63eaa8c22418b5a7853aaf53b2389198ee1988ba3d2884d0361a48cbe57380ba");

        assertThat(webhook(headers, BODY).provesToKnow("s3cret", NOW)).isTrue();
        assertThat(webhook(headers, BODY + " ").provesToKnow("s3cret", NOW)).isFalse();
        assertThat(webhook(headers, BODY).provesToKnow("other", NOW)).isFalse();
    }

    @Test
    void gitLabSendsTheSecret() {
        assertThat(webhook(Map.of("X-Gitlab-Token", "s3cret"), BODY).provesToKnow("s3cret", NOW))
                .isTrue();
        assertThat(webhook(Map.of("X-Gitlab-Token", "s3cre"), BODY).provesToKnow("s3cret", NOW))
                .isFalse();
        assertThat(webhook(Map.of(), BODY).provesToKnow("s3cret", NOW)).isFalse();
    }

    @Test
    void aSignatureWithATimeLapses() {
        String secret = "whsec_MDEyMzQ1Njc4OWFiY2RlZjAxMjM0NTY3ODlhYmNkZWY=";
        Webhook signed = webhook(
                Map.of(
                        "webhook-id",
                        "id-1",
                        "webhook-timestamp",
                        "1000",
                        "webhook-signature",
                        "v1,other v1,2yQ42DYHczb1AvOZ4RGrgLKJYzl+5PxvfkD8Rjrz0xQ="),
                BODY);

        assertThat(signed.provesToKnow(secret, NOW.plusSeconds(299))).isTrue();
        assertThat(signed.provesToKnow(secret, NOW.plusSeconds(301))).isFalse();
        assertThat(signed.provesToKnow("whsec_no key", NOW)).isFalse();
    }

    @Test
    void aFormHoldsThePayloadToo() {
        Map<String, String> headers = Map.of("X-GitHub-Delivery", "d-1", "X-GitHub-Event", "push");

        assertThat(webhook(headers, "payload=%7B%22ref%22%3A+%22main%22%7D").delivery())
                .isEqualTo(new Delivery("push", "d-1", Json.read(BODY, JsonNode.class)));
        assertThatThrownBy(() -> webhook(headers, "{} x").delivery()).hasMessageContaining("must be JSON");
    }

    private static Webhook webhook(Map<String, String> headers, String body) {
        return new Webhook(headers::get, () -> body.getBytes(UTF_8));
    }
}
