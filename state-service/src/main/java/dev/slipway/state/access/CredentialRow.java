package dev.slipway.state.access;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.access.Grant;
import dev.slipway.contracts.access.Identity;
import dev.slipway.contracts.access.Standing;
import dev.slipway.contracts.access.TokenView;
import dev.slipway.contracts.state.AccessCalls;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A token, a session or a sign-in link. */
@Entity
@Table(name = "credentials")
public class CredentialRow {
    @Id
    String id;

    @Column(insertable = false, updatable = false)
    long number;

    @Enumerated(EnumType.STRING)
    AccessCalls.Form form;

    String digest;
    String holder;
    String createdBy;
    Instant createdAt;
    Instant expiresAt;

    @Nullable
    Instant revokedAt;

    protected CredentialRow() {}

    CredentialRow(AccessCalls.NewCredential credential, Instant now) {
        this.id = credential.id();
        this.form = credential.form();
        this.digest = credential.digest();
        this.holder = Json.text(credential.holder());
        this.createdBy = credential.createdBy();
        this.createdAt = now;
        this.expiresAt = credential.expiresAt();
    }

    long number() {
        return number;
    }

    Identity identity() {
        return Json.read(holder, Identity.class);
    }

    boolean isToken() {
        return form == AccessCalls.Form.TOKEN;
    }

    void revoke(Instant now) {
        revokedAt = requireNonNullElse(revokedAt, now);
    }

    /** {@code origin} is the token that it stands for, if that is a stored one. */
    AccessCalls.Credential credential(@Nullable CredentialRow origin, Instant now) {
        Standing standing =
                origin != null && origin.standing(now) == Standing.REVOKED ? Standing.REVOKED : standing(now);
        return new AccessCalls.Credential(id, identity(), standing, expiresAt);
    }

    TokenView view(Instant now) {
        Identity identity = identity();
        Grant grant = identity.grant();
        return new TokenView(
                id,
                identity.name(),
                grant.role(),
                grant.stacks(),
                grant.pools(),
                identity.requestsPerSecond(),
                standing(now),
                createdBy,
                createdAt,
                expiresAt,
                revokedAt);
    }

    private Standing standing(Instant now) {
        return revokedAt != null ? Standing.REVOKED : now.isBefore(expiresAt) ? Standing.ACTIVE : Standing.EXPIRED;
    }
}
