package dev.slipway.executor.ssh;

import dev.slipway.contracts.work.Connection;
import dev.slipway.executor.control.Backoff;
import dev.slipway.executor.control.Durations;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.control.StoppedException;
import dev.slipway.executor.control.Watch;
import dev.slipway.executor.ssh.journal.Journal;
import dev.slipway.executor.ssh.login.HostTrust;
import dev.slipway.executor.ssh.login.LoginKey;
import dev.slipway.executor.ssh.login.LoginPool;
import dev.slipway.executor.ssh.login.RefusedException;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** A batch's way to one host as one user. It keeps a shell open from step to step. */
final class HostLink {
    private static final Logger LOG = Logger.getLogger(HostLink.class);
    private static final Duration CLEANING_LIMIT = Duration.ofSeconds(15);

    /** However short the timeout, a host that is there has time to answer. */
    private static final Duration SHORTEST_FIRST_TRY = Duration.ofSeconds(10);

    private final LoginPool pool;
    private final LoginKey key;
    private final boolean asRoot;
    private final Set<String> uncleaned = new LinkedHashSet<>();
    private @Nullable Route verified;
    private @Nullable Visit visit;

    HostLink(LoginPool pool, LoginKey key, boolean asRoot) {
        this.pool = pool;
        this.key = key;
        this.asRoot = asRoot;
    }

    /** The open shell, or else a new one. It goes on trying for the connection's timeout. */
    Visit reach(Route route, Watch watch, Consumer<RefusedException> refusals)
            throws FailureException, StoppedException, InterruptedException {
        if (visit != null && visit.shell().isOpen() && visit.seat().suits(route.trust())) {
            visit.seat().lendAgent(true);
            return visit;
        }
        drop();
        Visit begun = logIn(route, watch, refusals);
        visit = begun;
        verified = route.pinnedTo(begun.host());
        begun.seat().lendAgent(true);
        return begun;
    }

    private Visit logIn(Route route, Watch watch, Consumer<RefusedException> refusals)
            throws FailureException, StoppedException, InterruptedException {
        Connection connection = route.connection();
        Instant start = Instant.now();
        Instant limit = start.plus(connection.timeout());
        Instant lastAnswer = Collections.max(List.of(limit, start.plus(SHORTEST_FIRST_TRY)));
        RefusedException refusal = RefusedException.unreachable("no answer");
        RefusedException byTheHost = null;
        int failures = 0;
        do {
            try {
                return Visit.begin(pool, key, route, asRoot, watch, lastAnswer);
            } catch (TimeoutException e) {
                break;
            } catch (IOException e) {
                refusal = RefusedException.of(e);
                byTheHost = refusal.isUnreachable() ? byTheHost : refusal;
                refusals.accept(refusal);
            }
            watch.pauseUntil(Collections.min(List.of(limit, Instant.now().plus(Backoff.after(++failures)))));
        } while (Instant.now().isBefore(limit));
        throw gaveUp(connection, refusal, byTheHost == null ? refusal : byTheHost);
    }

    /** After a few refusals, fail2ban and newer OpenSSH shut a client out. That must not hide the cause. */
    private static FailureException gaveUp(Connection connection, RefusedException last, RefusedException cause) {
        String afterwards = last.equals(cause) ? "" : " After that: " + last.getMessage() + ".";
        return new FailureException(
                cause.code(),
                "Could not log in to " + connection + " within " + Durations.text(connection.timeout()) + ": "
                        + cause.getMessage() + "." + afterwards);
    }

    /** What a step has left running must not go on using the caller's keys. */
    void stepEnded() {
        if (visit != null) {
            visit.seat().lendAgent(false);
        }
    }

    /** Closes the shell. The login stays in the pool. */
    void drop() {
        if (visit != null) {
            visit.close();
            visit = null;
        }
    }

    /** Makes the next shell come from a new login. */
    void renew() {
        if (visit != null) {
            visit.seat().retire();
        }
        drop();
    }

    void touched(String step) {
        uncleaned.add(step);
    }

    void leftBehind(Connection connection, String step) {
        touched(step);
        try {
            HostTrust trust = HostTrust.of(connection, Optional.empty());
            if (verified == null
                    && !trust.isOpenToAnyKey()
                    && !connection.host().isBlank()) {
                verified = new Route(connection, trust);
            }
        } catch (FailureException e) {
            LOG.debugf("Step %s cannot have reached its host: %s", step, e.getMessage());
        }
    }

    void cleanUp() throws InterruptedException {
        Route route = verified;
        if (route == null || uncleaned.isEmpty()) {
            return;
        }
        // The shell that is open may have died unnoticed.
        boolean cleaned = (visit != null && clean(route)) || clean(route);
        if (cleaned) {
            uncleaned.clear();
        }
    }

    private boolean clean(Route route) throws InterruptedException {
        Watch watch = Watch.within(CLEANING_LIMIT);
        try {
            if (visit == null) {
                visit = Visit.begin(pool, key, route, asRoot, watch, Instant.MAX);
            }
            new Journal(visit.shell(), watch).clean(uncleaned);
            return true;
        } catch (IOException | FailureException | TimeoutException | StoppedException e) {
            LOG.debugf("The files of the steps %s stay on their host", uncleaned);
            drop();
            return false;
        }
    }
}
