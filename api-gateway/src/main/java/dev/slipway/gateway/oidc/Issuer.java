package dev.slipway.gateway.oidc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.DefaultJOSEObjectTypeVerifier;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.jwt.proc.DefaultJWTClaimsVerifier;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import dev.slipway.contracts.access.Grant;
import dev.slipway.contracts.access.Identity;
import dev.slipway.contracts.crypto.Digests;
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.gateway.http.Pass;
import java.util.Set;

/** Verifies one issuer's tokens, and finds the rule for each. */
final class Issuer {
    private static final int CLOCK_SKEW_SECONDS = 30;
    private static final int LONGEST_SUBJECT = 255;

    private final DefaultJWTProcessor<SecurityContext> processor = new DefaultJWTProcessor<>();
    private final TrustFile.Entry entry;

    Issuer(TrustFile.Entry entry) {
        this.entry = entry;
        DefaultJWTClaimsVerifier<SecurityContext> claims = new DefaultJWTClaimsVerifier<>(
                entry.audience(), new JWTClaimsSet.Builder().issuer(entry.url()).build(), Set.of("sub", "exp"));
        claims.setMaxClockSkew(CLOCK_SKEW_SECONDS);
        processor.setJWTClaimsSetVerifier(claims);
        processor.setJWSTypeVerifier(
                new DefaultJOSEObjectTypeVerifier<>(JOSEObjectType.JWT, new JOSEObjectType("at+jwt"), null));
        processor.setJWSKeySelector(
                new JWSVerificationKeySelector<>(JWSAlgorithm.Family.SIGNATURE, new IssuerKeys(entry.url())));
    }

    Pass verify(SignedJWT token) {
        JWTClaimsSet claims = verified(token);
        if (claims.getSubject() == null || claims.getExpirationTime() == null) {
            throw refusal("it has no subject or no expiry");
        }
        String subject = claims.getSubject().replaceAll("\\p{Cc}", "?");
        String name = entry.name() + ":" + subject.substring(0, Math.min(subject.length(), LONGEST_SUBJECT));
        Grant grant = entry.rules().stream()
                .filter(rule -> rule.matches(claims.getClaims()))
                .findFirst()
                .orElseThrow(() -> Pass.forbidden(
                        "The OIDC token of \"" + name + "\" is valid, but no rule gives its claims a role."))
                .grant();
        // Jobs of one branch share a subject, and each has a rate limit of its own.
        String id = "oidc:" + Digests.id(new String(token.getSigningInput(), UTF_8));
        return new Pass(
                new Identity(id, name, Identity.Kind.OIDC, grant, null),
                claims.getExpirationTime().toInstant().plusSeconds(CLOCK_SKEW_SECONDS),
                null);
    }

    private JWTClaimsSet verified(SignedJWT token) {
        try {
            return processor.process(token, null);
        } catch (KeySourceException e) {
            throw new RefusedException(
                    503,
                    "unavailable",
                    "The keys of the OIDC issuer \"" + entry.name()
                            + "\" cannot be fetched. The gateway's log has the cause.");
        } catch (BadJOSEException | JOSEException e) {
            throw refusal(requireNonNullElse(e.getMessage(), "it cannot be verified"));
        }
    }

    static RefusedException refusal(String cause) {
        return Pass.unauthorized("The OIDC token is refused: " + cause + ".");
    }
}
