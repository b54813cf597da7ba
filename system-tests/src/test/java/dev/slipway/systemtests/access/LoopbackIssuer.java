package dev.slipway.systemtests.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.sun.net.httpserver.HttpServer;
import dev.slipway.contracts.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.Map;
import java.util.function.Supplier;

/** An OpenID Connect issuer, with a discovery document and one key at a time. */
final class LoopbackIssuer implements AutoCloseable {
    private final HttpServer http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private volatile RSAKey key;

    LoopbackIssuer() throws IOException, JOSEException {
        rotate();
        serve(
                "/.well-known/openid-configuration",
                () -> Json.text(Map.of("issuer", url(), "jwks_uri", url() + "/keys")));
        serve("/keys", () -> new JWKSet(key).toString());
        http.start();
    }

    String url() {
        return "http://127.0.0.1:" + http.getAddress().getPort();
    }

    void rotate() throws JOSEException {
        key = new RSAKeyGenerator(2048).keyIDFromThumbprint(true).generate();
    }

    /** Those of a job on the main branch of acme/web. */
    JWTClaimsSet.Builder claims() {
        return new JWTClaimsSet.Builder()
                .issuer(url())
                .audience("slipway")
                .subject("repo:acme/web:ref:refs/heads/main")
                .claim("repository", "acme/web")
                .claim("ref", "refs/heads/main")
                .expirationTime(Date.from(Instant.now().plus(Duration.ofMinutes(30))));
    }

    String sign(JWTClaimsSet.Builder claims) throws JOSEException {
        SignedJWT token = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.RS256).keyID(key.getKeyID()).build(), claims.build());
        token.sign(new RSASSASigner(key));
        return token.serialize();
    }

    @Override
    public void close() {
        http.stop(0);
    }

    private void serve(String path, Supplier<String> json) {
        http.createContext(path, exchange -> {
            try (exchange) {
                byte[] body = json.get().getBytes(UTF_8);
                exchange.sendResponseHeaders(200, body.length);
                exchange.getResponseBody().write(body);
            }
        });
    }
}
