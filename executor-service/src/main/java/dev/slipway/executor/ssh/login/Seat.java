package dev.slipway.executor.ssh.login;

import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.control.StoppedException;
import dev.slipway.executor.control.Watch;
import java.io.IOException;
import java.time.Instant;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.apache.sshd.client.session.ClientSession;

/** The right to one channel of a pooled login. */
public final class Seat implements AutoCloseable {
    private final LoginPool pool;
    private final Login login;
    private final HostTrust trust;
    private boolean released;

    Seat(LoginPool pool, Login login, HostTrust trust) {
        this.trust = trust;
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

    /** Waits for the login, whose every stage has a limit of its own. */
    HostSession awaitSession() throws IOException, FailureException, InterruptedException {
        try {
            return login.session().get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof FailureException failure) {
                throw failure;
            }
            throw RefusedException.of(e);
        }
    }

    /** The key that the host showed, as a line of {@code authorized_keys}, and then its bastion's. */
    public String hostKey() {
        return trust.pin(login.handshake());
    }

    /** Whether a step that trusts these keys may go on using this login. */
    public boolean suits(HostTrust wanted) {
        return login.isTrustedBy(wanted);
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

    /** Whether the host may use the caller's agent, if the connection forwards it at all. */
    public void lendAgent(boolean lent) {
        if (login.session().state() == Future.State.SUCCESS) {
            login.session().resultNow().lendAgent(this, lent);
        }
    }

    /** For a channel of another kind, once a command has started. */
    public ClientSession session() {
        return login.session().join();
    }

    /** Keeps further steps off this login. */
    public void retire() {
        login.retire();
    }

    @Override
    public void close() {
        if (!released) {
            released = true;
            lendAgent(false);
            pool.release(login);
        }
    }
}
