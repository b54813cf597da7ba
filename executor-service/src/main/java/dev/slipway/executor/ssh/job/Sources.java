package dev.slipway.executor.ssh.job;

import dev.slipway.contracts.bundle.BundleEntry;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.control.StoppedException;
import dev.slipway.executor.ssh.journal.Payload;
import dev.slipway.executor.ssh.journal.Staging;
import dev.slipway.executor.step.StepContext;
import java.io.IOException;
import java.util.List;

/** Where a step's files come from. Paths are those of a bundle. */
public interface Sources {
    /** {@code live}: the run's directory as it is now, and not the bundle. */
    static Sources of(boolean live, StepContext context) throws FailureException, InterruptedException {
        return live ? new LiveSources(context.workplace()) : new BundledSources(context);
    }

    static void refuseBrokenLink(BundleEntry entry) throws FailureException {
        if (entry.kind() == BundleEntry.Kind.BROKEN_LINK) {
            throw new FailureException(
                    "broken_link", entry.path() + " is a link to " + entry.target() + ", which does not exist.");
        }
    }

    /** A file or a directory. */
    BundleEntry find(String path) throws FailureException;

    /** Everything inside a directory, at any depth, with each directory before what it holds. */
    List<BundleEntry> below(String directory) throws FailureException;

    Payload payload(BundleEntry file);

    /** Starts the step, unless a file could not be sent as it was found. */
    Staging.Outcome launchIfSound(Staging staging, String request)
            throws IOException, StoppedException, InterruptedException;
}
