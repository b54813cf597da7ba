package dev.slipway.executor.ssh.job;

import dev.slipway.contracts.bundle.Bundle;
import dev.slipway.contracts.bundle.BundleEntry;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.control.StoppedException;
import dev.slipway.executor.ssh.journal.Payload;
import dev.slipway.executor.ssh.journal.Staging;
import dev.slipway.executor.step.StepContext;
import java.io.IOException;
import java.util.List;

/** A step's files in its bundle, which is not fetched for a step that names none. */
record BundledSources(StepContext context) implements Sources {
    @Override
    public BundleEntry find(String path) throws FailureException {
        BundleEntry entry = context.bundle()
                .entry(path)
                .orElseThrow(() ->
                        new FailureException("source_missing", path + " is not among the configuration's files."));
        Sources.refuseBrokenLink(entry);
        return entry;
    }

    @Override
    public List<BundleEntry> below(String directory) {
        return context.bundle().below(directory);
    }

    @Override
    public Payload payload(BundleEntry file) {
        Bundle bundle = context.bundle();
        return new Payload(file.size(), () -> bundle.open(file));
    }

    @Override
    public Staging.Outcome launchIfSound(Staging staging, String request)
            throws IOException, StoppedException, InterruptedException {
        return staging.launch(request);
    }
}
