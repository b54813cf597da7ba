package dev.slipway.executor.ssh.login;

import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.control.StoppedException;
import dev.slipway.executor.control.Watch;
import java.io.IOException;
import java.time.Instant;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;

/** The right to one channel of a pooled login. */
public final class Seat implements AutoCloseable {
    private final LoginPool pool;
    private final Login login;
    private boolean released;

    Seat(LoginPool pool, Login login) {
        this.pool = pool;
        this.login = login;
    }

    /** Waits for the login, and starts a command through the user's login shell. */
    public Command start(String commandLine, Watch watch, Instant limit)
            throws IOException, FailureException, TimeoutException, StoppedException, InterruptedException {
        if (!watch.await(login.session(), limit)) {
            throw new TimeoutException();
        }
        try {
            return Command.start(login.session().get(), commandLine, watch, limit);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof FailureException failure) {
                throw failure;
            }
            throw RefusedException.of(e);
        }
    }

    /** The key that the host showed, as a line of {@code authorized_keys}. */
    public String hostKey() {
        return PublicKeys.format(PublicKeys.plain(login.hostKey()));
    }

    /** Whether a step that trusts these keys may go on using this login. */
    public boolean suits(HostTrust trust) {
        return login.isTrustedBy(trust);
    }

    /** Whether a shell has run on this login before. If one now fails to, a new login may well succeed. */
    public boolean hasServed() {
        return login.hasServed();
    }

    /** Whether the login was made, and several have had it at once. They may have used up the host's sessions. */
    public boolean isCrowded() {
        return login.isCrowded();
    }

    /** Whether the files that a login reads are as they were when this one was made. */
    public boolean stillMatches(String fingerprint) {
        return login.stillMatches(fingerprint);
    }

    /** Keeps further steps off this login. */
    public void retire() {
        login.retire();
    }

    @Override
    public void close() {
        if (!released) {
            released = true;
            pool.release(login);
        }
    }
}
