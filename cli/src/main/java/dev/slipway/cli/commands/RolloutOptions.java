package dev.slipway.cli.commands;

import dev.slipway.cli.shell.CommandException;
import dev.slipway.contracts.planning.Rollout;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that spread a run over its hosts. */
public final class RolloutOptions {
    @Option(
            names = "-batch-size",
            paramLabel = "SIZE",
            description = "Work on the hosts in batches: a count, a percentage, or a ramp such as 1,10%%,100%%.")
    @Nullable
    String batchSize;

    @Option(
            names = "-max-failures",
            paramLabel = "N",
            description = "How many hosts may fail before no more start: a count or a percentage."
                    + " By default none with -batch-size, and any number without.")
    @Nullable
    String maxFailures;

    public @Nullable String batchSize() {
        return batchSize;
    }

    public @Nullable String maxFailures() {
        return maxFailures;
    }

    public void check() {
        Rollout.checkBatchSize("-batch-size \"" + batchSize + "\" is not valid. It", batchSize)
                .or(() ->
                        Rollout.checkMaxFailures("-max-failures \"" + maxFailures + "\" is not valid. It", maxFailures))
                .ifPresent(mistake -> {
                    throw new CommandException(mistake);
                });
    }
}
