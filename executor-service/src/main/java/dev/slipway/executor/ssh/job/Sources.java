package dev.slipway.executor.ssh.job;

import dev.slipway.contracts.bundle.Bundle;
import dev.slipway.contracts.bundle.BundleEntry;
import dev.slipway.executor.ssh.control.FailureException;

/** Finds a step's files in the run's bundle. */
final class Sources {
    private Sources() {}

    static BundleEntry find(Bundle bundle, String path) throws FailureException {
        BundleEntry entry = bundle.entry(path)
                .orElseThrow(() ->
                        new FailureException("source_missing", path + " is not among the configuration's files."));
        refuseBrokenLink(entry);
        return entry;
    }

    static void refuseBrokenLink(BundleEntry entry) throws FailureException {
        if (entry.kind() == BundleEntry.Kind.BROKEN_LINK) {
            throw new FailureException(
                    "broken_link", entry.path() + " is a link to " + entry.target() + ", which does not exist.");
        }
    }
}
