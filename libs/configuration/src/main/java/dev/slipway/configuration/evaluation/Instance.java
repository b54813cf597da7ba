package dev.slipway.configuration.evaluation;

import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.InstanceKey;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One instance of a resource, with its {@code count.index} or {@code each}. */
public final class Instance {
    private final Resource resource;
    private final InstanceAddress address;
    private final Map<String, Value> symbols;
    private final @Nullable InstanceAddress waitsFor;

    Instance(Resource resource, InstanceKey key, Map<String, Value> symbols, @Nullable InstanceAddress waitsFor) {
        this.resource = resource;
        this.address = resource.address().instance(key);
        this.symbols = symbols;
        this.waitsFor = address.equals(waitsFor) ? null : waitsFor;
    }

    public Resource resource() {
        return resource;
    }

    public InstanceAddress address() {
        return address;
    }

    /**
     * The other instance of the same resource that this one's provisioners name, as in {@code terraform_data.node[0].id}.
     * That one must be finished first, and given to {@link Evaluation#publish(Instance, Value)}.
     */
    public Optional<InstanceAddress> waitsFor() {
        return Optional.ofNullable(waitsFor);
    }

    /** The value of {@code count} or of {@code each}, by that name. */
    Map<String, Value> symbols() {
        return symbols;
    }

    /** Throws the problems, if any is an error, saying which instance met them: the line alone does not. */
    void throwIfErrors(Problems problems) {
        if (problems.hasErrors()) {
            throw new DiagnosticException(attribute(problems));
        }
    }

    List<Diagnostic> attribute(Problems problems) {
        return problems.toList().stream().map(this::attribute).toList();
    }

    private Diagnostic attribute(Diagnostic found) {
        return address.key() instanceof InstanceKey.None
                ? found
                : new Diagnostic(
                        found.severity(),
                        found.summary(),
                        found.detail() + " This is in " + address + ".",
                        found.range());
    }

    @Override
    public String toString() {
        return address.toString();
    }
}
