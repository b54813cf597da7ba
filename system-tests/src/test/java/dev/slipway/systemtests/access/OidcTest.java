package dev.slipway.systemtests.access;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.access.Role;
import dev.slipway.contracts.access.SessionView;
import dev.slipway.systemtests.harness.Cli;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Patience;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A CI job proves who it is with its platform's token. */
@SystemTest
final class OidcTest {
    private static final String TRUST = """
            {"issuers": [{"name": "ci", "url": "%s", "audience": "slipway", "rules": [
              {"claims": {"repository": "acme/web", "ref": "refs/heads/main"}, "role": "operator", "stacks": ["oidc-*"]},
              {"claims": {"repository": "acme/*"}, "role": "viewer"}]}]}
            """;

    private LocalInstance server;
    private LoopbackIssuer issuer;

    @BeforeEach
    void trustAnIssuer(Lab lab, LocalInstance shared) throws Exception {
        server = shared;
        issuer = lab.closeLater(new LoopbackIssuer());
        Files.writeString(file(), TRUST.formatted(issuer.url()));
    }

    @AfterEach
    void trustNobody() throws IOException {
        Files.deleteIfExists(file());
    }

    @Test
    void theFirstRuleThatFitsGivesTheRole() throws Exception {
        Client main = Client.bearing(server, issuer.sign(issuer.claims()));
        Client branch = Client.bearing(server, issuer.sign(issuer.claims().claim("ref", "refs/heads/other")));
        String apply = Client.apply("", true);

        String run = main.run("oidc-web", apply).id();
        main.expect(403, "POST", "/v1/stacks/another/runs", apply);
        branch.get("/v1/runs/" + run);
        branch.expect(403, "POST", "/v1/stacks/oidc-web/runs", apply);
        assertRefused(403, issuer.sign(issuer.claims().claim("repository", "other/web")), "no rule");
        assertThat(Client.admin(server)
                        .get("/v1/audit?run=" + run)
                        .at("/items/0/actor")
                        .asText())
                .isEqualTo("ci:repo:acme/web:ref:refs/heads/main");
    }

    @Test
    void aTokenThatIsNotRightIsRefused(Lab lab) throws Exception {
        Instant now = Instant.now();
        assertRefused(401, issuer.sign(issuer.claims().expirationTime(Date.from(now.minusSeconds(60)))), "Expired");
        assertRefused(401, issuer.sign(issuer.claims().expirationTime(null)), "exp");
        assertRefused(401, issuer.sign(issuer.claims().notBeforeTime(Date.from(now.plusSeconds(1200)))), "before use");
        assertRefused(401, issuer.sign(issuer.claims().audience("another")), "aud");
        assertRefused(401, issuer.sign(issuer.claims().issuer(issuer.url() + "/other")), "does not trust");
        assertRefused(401, new PlainJWT(issuer.claims().build()).serialize(), "not valid");

        String signed = issuer.sign(issuer.claims().claim("ref", "refs/heads/other"));
        String wanted = issuer.sign(issuer.claims());
        assertRefused(
                401,
                wanted.substring(0, wanted.lastIndexOf('.')) + signed.substring(signed.lastIndexOf('.')),
                "signature");
        SignedJWT symmetric =
                new SignedJWT(new JWSHeader(JWSAlgorithm.HS256), issuer.claims().build());
        symmetric.sign(new MACSigner(new byte[32]));
        assertRefused(401, symmetric.serialize(), "algorithm");
        LoopbackIssuer stranger = lab.closeLater(new LoopbackIssuer());
        for (int attempt = 0; attempt < 3; attempt++) {
            assertRefused(401, stranger.sign(issuer.claims()), "no matching key");
        }
    }

    @Test
    void aNewKeyIsFetchedAndAChangedFileHoldsAtOnce(Lab lab) throws Exception {
        Client.bearing(server, issuer.sign(issuer.claims())).get("/v1/session");
        issuer.rotate();
        Client rotated = Client.bearing(server, issuer.sign(issuer.claims()));
        Patience.await("the new key is known").untilAsserted(() -> rotated.get("/v1/session"));

        Files.writeString(file(), "{");
        rotated.expect(401, "POST", "/v1/tokens/exchange", "");

        String away = "http://127.0.0.1:" + lab.closedPort();
        Files.writeString(file(), TRUST.formatted(away));
        assertRefused(503, issuer.sign(issuer.claims().issuer(away)), "cannot be fetched");
    }

    @Test
    void aJobExchangesItsTokenForOneThatLasts() throws Exception {
        Cli job = server.cli()
                .with(Map.of(
                        "SLIPWAY_ADDR", server.address().toString(), "SLIPWAY_TOKEN", issuer.sign(issuer.claims())));

        Client lasting = Client.bearing(
                server, job.run("token", "exchange").succeeded().out().strip());

        SessionView who = Json.MAPPER.treeToValue(lasting.get("/v1/session"), SessionView.class);
        assertThat(who.role()).isEqualTo(Role.OPERATOR);
        assertThat(who.stacks()).containsExactly("oidc-*");
        assertThat(who.expiresAt()).isAfter(Instant.now().plus(Duration.ofHours(5)));
        lasting.expect(400, "POST", "/v1/tokens/exchange", "");
    }

    private void assertRefused(int status, String token, String cause) throws Exception {
        assertThat(Client.bearing(server, token).refused(status, "GET", "/v1/stacks", ""))
                .contains(cause);
    }

    private Path file() {
        return server.home().resolve("oidc.json");
    }
}
