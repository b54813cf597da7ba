package dev.slipway.executor.plugin.supply;

import dev.slipway.configuration.modules.VersionConstraint;
import dev.slipway.contracts.work.Plugin;
import dev.slipway.executor.control.FailureException;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.List;
import java.util.function.Predicate;

/**
 * The releases of a provider that a step would take.
 *
 * @param wording names the provider and its versions
 * @param hashes those of the lock file; empty if any package will do
 */
record Wanted(Source source, Predicate<Version> versions, String wording, List<String> hashes) {
    static Wanted of(Plugin plugin) throws FailureException {
        Source source = Source.parse(plugin.source());
        String exact = plugin.version();
        if (exact != null) {
            return new Wanted(source, version -> version.text().equals(exact), source + " " + exact, plugin.hashes());
        }
        if (plugin.constraints().isBlank()) {
            return new Wanted(source, version -> version.prerelease().isEmpty(), source.toString(), plugin.hashes());
        }
        VersionConstraint constraint = VersionConstraint.parse(plugin.constraints(), SourceRange.startOf(""));
        return new Wanted(
                source,
                version -> constraint.allows(version.text()),
                source + " (" + plugin.constraints() + ")",
                plugin.hashes());
    }
}
