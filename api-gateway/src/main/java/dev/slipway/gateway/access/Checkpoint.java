package dev.slipway.gateway.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.slipway.contracts.access.Grant;
import dev.slipway.contracts.access.Identity;
import dev.slipway.contracts.access.Role;
import dev.slipway.contracts.state.AuditCalls;
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.gateway.LimitSettings;
import dev.slipway.gateway.http.Pass;
import dev.slipway.gateway.http.Requester;
import io.quarkus.virtual.threads.VirtualThreads;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.ws.rs.core.HttpHeaders;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Decides whether a request may go on. Its scope puts off its creation, since filters are made before the settings are read. */
@ApplicationScoped
public class Checkpoint {
    private static final String CSRF_HEADER = "X-CSRF-Token";
    private static final Duration LONGEST_CONCLUSION = Duration.ofSeconds(10);

    /** One request's way through. */
    static final class Passage {
        private final Visit visit;
        private final Requester requester;
        private volatile long entry;

        Passage(Visit visit, Requester requester) {
            this.visit = visit;
            this.requester = requester;
        }

        boolean audited() {
            return entry != 0;
        }
    }

    private final Credentials credentials;
    private final Admission admission;
    private final SessionCookie cookie;
    private final Targets targets;
    private final AuditLog audit;
    private final RateLimit rateLimit;
    private final ExecutorService threads;

    Checkpoint(
            Credentials credentials,
            Admission admission,
            SessionCookie cookie,
            Targets targets,
            AuditLog audit,
            LimitSettings limits,
            @VirtualThreads ExecutorService threads) {
        this.credentials = credentials;
        this.admission = admission;
        this.cookie = cookie;
        this.targets = targets;
        this.audit = audit;
        this.rateLimit = new RateLimit(limits.requestsPerSecond());
        this.threads = threads;
    }

    CompletableFuture<Void> admit(Passage passage) {
        return CompletableFuture.runAsync(() -> decide(passage), threads);
    }

    CompletableFuture<Void> conclude(Passage passage, int status, @Nullable Object answer) {
        return CompletableFuture.runAsync(
                        () -> audit.conclude(passage.entry, passage.requester, status, answer), threads)
                .orTimeout(LONGEST_CONCLUSION.toSeconds(), TimeUnit.SECONDS);
    }

    private void decide(Passage passage) {
        Visit visit = passage.visit;
        Pass pass = identify(visit, Credentials.Age.RECENT);
        rateLimit.count(pass.identity());
        if (visit.rule().open()) {
            passage.requester.admit(pass, AuditCalls.Topic.NONE, () -> true);
            return;
        }
        if (visit.changes()) {
            pass = identify(visit, Credentials.Age.FRESH);
            requireCsrfToken(visit, pass);
        }
        boolean audited = visit.changes() || visit.rule().action() != null;
        boolean limited = !pass.identity().grant().stacks().isEmpty();
        Targets.Target target = audited || limited ? targets.find(visit) : Targets.Target.NONE;
        passage.requester.admit(pass, target.topic(), () -> recheck(visit));
        if (audited) {
            passage.entry = audit.begin(
                    pass.identity(), requireNonNullElse(visit.rule().action(), "other"), visit.http(), target.topic());
        }
        authorize(visit, pass, target);
    }

    private Pass identify(Visit visit, Credentials.Age age) {
        try {
            return visit.rule().open() ? anonymous(visit, Role.VIEWER) : proved(visit, age);
        } catch (RefusedException refusal) {
            return admission.role(visit).map(role -> anonymous(visit, role)).orElseThrow(() -> refusal);
        }
    }

    private Pass proved(Visit visit, Credentials.Age age) {
        String authorization = visit.header(HttpHeaders.AUTHORIZATION);
        if (authorization != null) {
            return credentials.ofHeader(authorization, age);
        }
        return credentials.ofSession(
                cookie.secret(visit.http())
                        .orElseThrow(
                                () -> Pass.unauthorized("Send a token in the header \"Authorization: Bearer TOKEN\".")),
                age);
    }

    private static Pass anonymous(Visit visit, Role role) {
        return new Pass(Identity.anonymous(Visit.address(visit.http()), role), null, null);
    }

    private static void requireCsrfToken(Visit visit, Pass pass) {
        Pass.Session session = pass.session();
        String sent = requireNonNullElse(visit.header(CSRF_HEADER), "");
        if (session != null
                && !MessageDigest.isEqual(
                        sent.getBytes(UTF_8), session.csrfToken().getBytes(UTF_8))) {
            throw new RefusedException(
                    403,
                    "csrf",
                    "A change by a session needs the header " + CSRF_HEADER
                            + ", with the \"csrf_token\" of GET /v1/session.");
        }
    }

    private void authorize(Visit visit, Pass pass, Targets.Target target) {
        Rule rule = visit.rule();
        Grant grant = pass.identity().grant();
        pass.requireRole(rule.role());
        if (rule.scope() == null) {
            if (!rule.checksStacks()) {
                pass.requireEveryStack();
                // Else a limited admin could make a token, or a task, without the limit.
                if (visit.changes()) {
                    pass.requireEveryPool();
                }
            }
            return;
        }
        if (!grant.stacks().isEmpty()) {
            pass.requireStack(target.stack());
        }
        if (visit.changes() && !grant.pools().isEmpty()) {
            targets.pools(target).forEach(pass::requirePool);
        }
    }

    /** A stream outlasts a restart of the state service, so only a verdict ends it. */
    private boolean recheck(Visit visit) {
        try {
            var unused = identify(visit, Credentials.Age.RECENT);
        } catch (RefusedException refusal) {
            if (!refusal.passing()) {
                visit.hangUp();
                return false;
            }
        }
        return true;
    }
}
