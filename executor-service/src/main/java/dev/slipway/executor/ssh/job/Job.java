package dev.slipway.executor.ssh.job;

import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.control.StoppedException;
import dev.slipway.executor.ssh.journal.Entry;
import dev.slipway.executor.ssh.journal.Staging;
import java.io.IOException;

/** The part of a step that depends on its kind. */
public interface Job {
    /**
     * Sends the files, and starts the work. It may be called again after a lost connection.
     *
     * @param umask that of the user's login
     */
    Staging.Outcome start(Staging staging, int umask) throws IOException, StoppedException, InterruptedException;

    /** The result when the host could not take the files. */
    StepResult refused(String cause);

    StepResult exited(Entry.Exit exit);

    /** A word for messages, such as "script". */
    String noun();
}
