package dev.slipway.systemtests.access;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.access.IssuedToken;
import dev.slipway.contracts.access.SessionView;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Server;
import dev.slipway.systemtests.harness.SystemTest;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A browser's way in. */
@SystemTest
final class SessionsTest {
    private static final String PLAN = "{\"action\": \"plan\", \"files\": {\"main.tf\": \"\"}}";

    @Test
    void aCookieReadsAndChangesOnlyWithItsCsrfToken(LocalInstance server) throws Exception {
        String token = Client.token(server, "'role': 'operator', 'name': 'dana', 'stacks': ['browsed']")
                .token();
        HttpResponse<String> answer =
                Client.anonymous(server).send("POST", "/v1/session", Json.text(Map.of("token", token)));
        assertThat(answer.headers().firstValue("Set-Cookie").orElseThrow())
                .contains("HttpOnly", "SameSite=Strict")
                .doesNotContain(token, "Secure");
        Client cookie = cookie(server, answer);
        JsonNode session = cookie.get("/v1/session");
        assertThat(session.path("name").asText() + " " + session.path("role").asText() + " " + session.path("stacks"))
                .isEqualTo("dana operator [\"browsed\"]");
        Client page = cookie.with("X-CSRF-Token", session.path("csrf_token").asText());

        assertThat(cookie.refused(403, "POST", "/v1/stacks/browsed/runs", PLAN)).contains("X-CSRF-Token");
        cookie.with("X-CSRF-Token", signIn(server, "token", token).headers().getLast())
                .expect(403, "POST", "/v1/stacks/browsed/runs", PLAN);
        cookie.expect(403, "DELETE", "/v1/session", "");
        page.run("browsed", PLAN);
        page.expect(403, "POST", "/v1/stacks/another/runs", PLAN);
        page.expect(403, "POST", "/v1/session/links", "");
        assertThat(server.api().runs("browsed")).hasSize(1);

        page.expect(204, "DELETE", "/v1/session", "");
        cookie.expect(401, "GET", "/v1/session", "");
        Client.bearing(server, token).get("/v1/session");
    }

    @Test
    void aLinkOpensOneSessionWhichEndsWithItsToken(LocalInstance server) throws Exception {
        IssuedToken token = Client.token(server, "'role': 'viewer', 'expires_in': '1h'");
        Client bearer = Client.bearing(server, token.token());
        String code =
                bearer.expect(201, "POST", "/v1/session/links", "").path("code").asText();
        String unused =
                bearer.expect(201, "POST", "/v1/session/links", "").path("code").asText();
        Client nobody = Client.anonymous(server);

        Client.bearing(server, code).expect(401, "GET", "/v1/session", "");
        nobody.expect(401, "POST", "/v1/session", Json.text(Map.of("code", code + "0")));
        Client browser = signIn(server, "code", code);
        assertThat(Instant.parse(browser.get("/v1/session").path("expires_at").asText()))
                .isEqualTo(token.expiresAt());
        nobody.expect(401, "POST", "/v1/session", Json.text(Map.of("code", code)));

        Client.admin(server).expect(200, "DELETE", "/v1/tokens/" + token.id(), "");
        browser.expect(401, "GET", "/v1/stacks", "");
        nobody.expect(401, "POST", "/v1/session", Json.text(Map.of("code", unused)));
    }

    @Test
    void onlyTheServersOwnPageSignsIn(LocalInstance server) throws Exception {
        Client nobody = Client.anonymous(server);
        String proof = Json.text(Map.of("token", server.token()));

        nobody.with("Sec-Fetch-Site", "same-site").expect(403, "POST", "/v1/session", proof);
        nobody.with("Origin", "http://other.invalid")
                .with("Content-Type", "text/plain")
                .expect(403, "POST", "/v1/session", proof);
        nobody.expect(401, "POST", "/v1/session", "{\"token\": \"wrong\"}");
        nobody.expect(400, "POST", "/v1/session", "{}");
        assertThat(nobody.with("Origin", "https://slipway.invalid")
                        .send("POST", "/v1/session", proof)
                        .headers()
                        .firstValue("Set-Cookie")
                        .orElseThrow())
                .endsWith("; Secure");
    }

    /** A client with the cookie and the CSRF token of a new session. */
    static Client signIn(Server server, String field, String proof) throws Exception {
        HttpResponse<String> answer =
                Client.anonymous(server).send("POST", "/v1/session", Json.text(Map.of(field, proof)));
        return cookie(server, answer)
                .with(
                        "X-CSRF-Token",
                        Json.read(answer.body(), SessionView.class).csrfToken());
    }

    private static Client cookie(Server server, HttpResponse<String> answer) {
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
        String cookie = answer.headers().firstValue("Set-Cookie").orElseThrow();
        return Client.anonymous(server).with("Cookie", cookie.substring(0, cookie.indexOf(';')));
    }
}
