package dev.slipway.gateway.oidc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class TrustTest {
    private static final String SOUND = """
            {"issuers": [{"name": "ci", "url": "https://ci.invalid", "audience": "slipway",
              "rules": [{"claims": {"repository": "acme/*", "groups": "ops", "protected": true}, "role": "operator", "stacks": ["web"]}]}]}
            """;

    @TempDir
    Path directory;

    @Test
    void aRuleNeedsEachOfItsClaims() {
        TrustFile.ClaimRule rule = TrustFile.parse(SOUND.getBytes(UTF_8))
                .issuers()
                .getFirst()
                .rules()
                .getFirst();

        assertThat(rule.matches(Map.of("repository", "acme/web", "groups", List.of("dev", "ops"), "protected", true)))
                .isTrue();
        assertThat(rule.matches(Map.of("repository", "acme/web", "groups", "ops", "protected", "true")))
                .isTrue();
        assertThat(rule.matches(Map.of("repository", "acme2/web", "groups", "ops", "protected", true)))
                .isFalse();
        assertThat(rule.matches(Map.of("repository", "acme/web", "groups", List.of("dev"), "protected", true)))
                .isFalse();
        assertThat(rule.matches(Map.of("repository", "acme/web", "groups", "ops")))
                .isFalse();
    }

    @Test
    void aMistakeInTheFileIsNamed() throws IOException {
        String claims = "\"repository\": \"acme/*\", \"groups\": \"ops\", \"protected\": true";
        assertRefused(SOUND.replace("https:", "http:"), "must be https");
        assertRefused(SOUND.replace("\"audience\": \"slipway\",", ""), "\"audience\"");
        assertRefused(SOUND.replace("operator", "root"), "viewer, operator or admin");
        assertRefused(SOUND.replace("stacks", "stack"), "no field \"stack\"");
        assertRefused(SOUND.replace("[\"web\"]", "[]"), "Leave it out");
        assertRefused(SOUND.replace(claims, ""), "whose tokens");
        assertRefused(SOUND.replace(claims, "\"sub\": \"*\", \"aud\": \"slipway\""), "whose tokens");
        assertRefused("{", "not valid JSON");
    }

    @Test
    void textThatIsNoJwtIsLeftToOthers() {
        Trust trust = new Trust(Optional.empty());
        for (String text : List.of("", "a", "a.b.c", "e30.e30.", "bnVsbA.bnVsbA.AA", "eyJhbGciOiJub25lIn0.e30.")) {
            assertThat(trust.verify(text)).as(text).isEmpty();
        }
    }

    private void assertRefused(String text, String cause) throws IOException {
        Path file = Files.writeString(directory.resolve("oidc.json"), text);
        assertThatThrownBy(new Trust(Optional.of(file))::check).hasMessageContainingAll(file.toString(), cause);
    }
}
