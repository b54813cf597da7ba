package dev.slipway.executor.aws.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.contracts.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.UnaryOperator;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.profiles.Profile;
import software.amazon.awssdk.services.sso.SsoClient;
import software.amazon.awssdk.services.sso.model.RoleCredentials;

/** Gets a profile's keys from IAM Identity Center, with the token that {@code aws sso login} has left. */
final class SingleSignOn {
    private SingleSignOn() {}

    static AwsCredentialsProvider of(Profile profile, Settings settings, Clients clients) {
        Optional<String> session = Profiles.property(profile, "sso_session");
        Optional<Profile> section =
                session.flatMap(name -> settings.profiles().files().getSection("sso-session", name));
        UnaryOperator<String> property = name -> section.flatMap(shared -> Profiles.property(shared, name))
                .or(() -> Profiles.property(profile, name))
                .orElseThrow(() -> Keys.missing("The profile \"" + profile.name() + "\" has no " + name + "."));
        String account = property.apply("sso_account_id");
        String role = property.apply("sso_role_name");
        Path cache = settings.surroundings()
                .path("~/.aws/sso/cache/" + sha1(session.orElseGet(() -> property.apply("sso_start_url"))) + ".json");
        SsoClient portal = clients.build(
                SsoClient.builder(),
                Service.SSO,
                settings.checked(property.apply("sso_region")),
                AnonymousCredentialsProvider.create());
        return new Renewing(call -> {
            String token = token(cache)
                    .orElseThrow(() -> Keys.missing("The profile \"" + profile.name()
                            + "\" has no sign-in that is still valid. Run aws sso login."));
            RoleCredentials given = clients.loginRequests(Service.SSO)
                    .repeatable(
                            call,
                            () -> portal.getRoleCredentials(request -> request.accessToken(token)
                                            .accountId(account)
                                            .roleName(role))
                                    .roleCredentials());
            return Keys.of(
                    given.accessKeyId(),
                    given.secretAccessKey(),
                    given.sessionToken(),
                    Instant.ofEpochMilli(given.expiration()),
                    Service.SSO.title);
        });
    }

    private static Optional<String> token(Path cache) {
        try {
            JsonNode json = Json.MAPPER.readTree(Files.readAllBytes(cache));
            Instant expiry = OffsetDateTime.parse(
                            json.path("expiresAt").asText().replace("UTC", "Z"))
                    .toInstant();
            return Optional.of(json.path("accessToken").asText())
                    .filter(token -> !token.isEmpty() && Instant.now().isBefore(expiry));
        } catch (IOException | DateTimeParseException e) {
            return Optional.empty();
        }
    }

    private static String sha1(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
