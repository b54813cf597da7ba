package dev.slipway.executor.ssh;

import dev.slipway.contracts.work.HostIdentity;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.control.StoppedException;
import dev.slipway.executor.control.Watch;
import dev.slipway.executor.ssh.journal.Dialect;
import dev.slipway.executor.ssh.journal.PosixDialect;
import dev.slipway.executor.ssh.journal.Shell;
import dev.slipway.executor.ssh.journal.Sudo;
import dev.slipway.executor.ssh.login.LoginKey;
import dev.slipway.executor.ssh.login.LoginPool;
import dev.slipway.executor.ssh.login.Seat;
import dev.slipway.executor.ssh.windows.WindowsDialect;
import java.io.IOException;
import java.time.Instant;
import java.util.concurrent.TimeoutException;

/** A shell on a host, with the seat that it holds in a login. */
record Visit(Seat seat, Shell shell, HostIdentity host, int umask) implements AutoCloseable {
    /** Makes one try, apart from passing over pooled logins that are dead, stale or full. */
    static Visit begin(LoginPool pool, LoginKey key, Route route, boolean asRoot, Watch watch, Instant limit)
            throws IOException, FailureException, TimeoutException, StoppedException, InterruptedException {
        boolean share = route.connection().reuse();
        Dialect dialect = route.connection().windows() ? new WindowsDialect() : new PosixDialect();
        while (true) {
            Seat seat = pool.take(key, route.connection(), route.trust(), share);
            boolean old = seat.hasServed();
            Shell shell = null;
            Visit visit = null;
            try {
                shell = new Shell(seat.start(dialect.command(), watch, limit));
                Shell.Greeting greeting = shell.greet(dialect, watch, limit);
                if (seat.stillMatches(greeting.loginFiles())) {
                    HostIdentity host = new HostIdentity(key.endpoint(), seat.hostKey(), greeting.bootId());
                    if (asRoot) {
                        greeting = new Sudo(shell, route.connection().sudoPassword(), watch, limit)
                                .elevate()
                                .orElse(greeting);
                    }
                    visit = new Visit(seat, shell, host, greeting.umask());
                    return visit;
                }
            } catch (IOException e) {
                if (!old && !seat.isCrowded()) {
                    throw e;
                }
                share &= old;
            } finally {
                if (visit == null) {
                    seat.retire();
                    if (shell != null) {
                        shell.close();
                    }
                    seat.close();
                }
            }
        }
    }

    @Override
    public void close() {
        shell.close();
        seat.close();
    }
}
