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
    private final ModuleScope module;
    private final InstanceAddress address;
    private final Map<String, Value> symbols;
    private final @Nullable InstanceAddress waitsFor;

    Instance(
            Resource resource,
            ModuleScope module,
            InstanceKey key,
            Map<String, Value> symbols,
            @Nullable InstanceKey waitsFor) {
        this.resource = resource;
        this.module = module;
        this.address = resource.address().instance(module.address, key);
        this.symbols = symbols;
        this.waitsFor = waitsFor == null || waitsFor.equals(key) ? null : address.withKey(waitsFor);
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

    ModuleScope module() {
        return module;
    }

    /** Whether it only stands for instances that are not known yet. */
    boolean isAssumed() {
        return module.assumed || (address.key().equals(InstanceKey.NONE) && !symbols.isEmpty());
    }

    Subject subject(SecretLedger secrets) {
        return new Subject(
                this::toString, symbols, !address.key().equals(InstanceKey.NONE), text -> secrets.add(address, text));
    }

    @Override
    public String toString() {
        return address.toString();
    }

    /** Throws the problems, if any is an error, saying which instance met them: the line alone does not. */
    static void throwIfErrors(InstanceAddress address, Problems problems) {
        if (problems.hasErrors()) {
            throw new DiagnosticException(attribute(address, problems));
        }
    }

    static List<Diagnostic> attribute(InstanceAddress address, Problems problems) {
        boolean plain = address.module().isRoot() && address.key().equals(InstanceKey.NONE);
        return problems.toList().stream()
                .map(found -> Progress.attribute(found, plain ? "" : address.toString()))
                .toList();
    }
}
