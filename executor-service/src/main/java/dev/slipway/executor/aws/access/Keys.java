package dev.slipway.executor.aws.access;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.contracts.Json;
import dev.slipway.executor.provider.ProviderException;
import java.io.IOException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.regex.Pattern;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;

/** An access key, and when it stops working. */
record Keys(AwsCredentials credentials, Instant expiry) {
    private static final Pattern PRINTABLE = Pattern.compile("\\p{Graph}*");

    /** {@code token} is empty for a key that has none, and {@code source} names where they came from. */
    static Keys of(String id, String secret, String token, Instant expiry, String source) {
        if (id.isEmpty() || secret.isEmpty()) {
            throw missing(source + " must give both an access key's id and its secret.");
        }
        if (!PRINTABLE.matcher(id + token).matches()) {
            throw missing(source
                    + " gives an access key's id or a session token with white space or other stray characters in it.");
        }
        return new Keys(
                token.isEmpty()
                        ? AwsBasicCredentials.create(id, secret)
                        : AwsSessionCredentials.create(id, secret, token),
                expiry);
    }

    /** Reads what a credential process, a container's agent or the metadata service gives. No message quotes it. */
    static Keys fromJson(String text, String source) {
        try {
            JsonNode json = Json.MAPPER.readTree(text);
            String expiry = json.path("Expiration").asText("");
            return of(
                    json.path("AccessKeyId").asText(""),
                    json.path("SecretAccessKey").asText(""),
                    json.path(json.has("Token") ? "Token" : "SessionToken").asText(""),
                    expiry.isEmpty()
                            ? Instant.MAX
                            : OffsetDateTime.parse(expiry).toInstant(),
                    source);
        } catch (IOException | DateTimeParseException e) {
            throw missing(source + " did not give credentials in the JSON form that AWS defines.");
        }
    }

    static ProviderException missing(String message) {
        return new ProviderException("aws_credentials", message);
    }

    @Override
    public String toString() {
        return "Keys[" + expiry + "]";
    }
}
