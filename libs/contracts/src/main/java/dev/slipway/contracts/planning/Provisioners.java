package dev.slipway.contracts.planning;

import dev.slipway.contracts.work.Work;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An instance's provisioners, evaluated, so that they can run without the configuration.
 *
 * @param bundle holds the files that they name
 * @param secrets the texts to mask in their output
 */
public record Provisioners(String bundle, List<Step> steps, List<String> secrets) {
    /**
     * One provisioner. Its work names no SSH agent, since that is the caller's.
     *
     * @param host as a plan may show it
     * @param digest stands for what it does, but not for the content of the bundle's files
     * @param agent whether it is to use the caller's SSH agent
     */
    public record Step(
            String type,
            @Nullable String host,
            String file,
            int line,
            String digest,
            Duration timeout,
            int retries,
            boolean continueOnFailure,
            boolean agent,
            Work work) {}

    @Override
    public String toString() {
        return "Provisioners[" + steps.size() + " steps]";
    }
}
