package dev.slipway.planner.engine;

import dev.slipway.configuration.Configuration;
import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.address.Target;
import dev.slipway.configuration.blocks.Node;
import dev.slipway.configuration.blocks.Output;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.contracts.planning.RunOptions;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Which parts of a configuration a run concerns: all, or its {@code -target} addresses and what they depend on. */
public final class Targeting {
    private final Configuration configuration;
    private final List<Target> targets;
    private final Set<Address> reached;

    public Targeting(Configuration configuration, RunOptions options) {
        this.configuration = configuration;
        this.targets = options.targets().stream().map(Target::parse).toList();
        this.reached = configuration
                .graph()
                .closure(configuration.graph().order().stream()
                        .filter(node -> node instanceof Resource resource && touches(resource.address()))
                        .map(Node::address)
                        .toList());
    }

    public boolean isNarrowed() {
        return !targets.isEmpty();
    }

    /** The nodes to evaluate, in order, without the root outputs that are named. */
    public List<Node> nodes(Set<String> keptOutputs) {
        Set<Address> wanted = new HashSet<>(reached);
        Set<Address> kept = new HashSet<>();
        for (Output output : configuration.outputs()) {
            if (keptOutputs.contains(output.name())) {
                kept.add(output.address());
            } else if (isNarrowed() && follows(output)) {
                wanted.addAll(configuration.graph().closure(List.of(output.address())));
            }
        }
        return configuration.graph().order().stream()
                .filter(node -> !kept.contains(node.address()) && (!isNarrowed() || wanted.contains(node.address())))
                .toList();
    }

    /** Of a resource that a target names only the named instances count, and of one that it depends on, all. */
    public boolean includes(InstanceAddress address) {
        if (!isNarrowed()) {
            return true;
        }
        ResourceAddress resource = address.resource();
        return touches(resource) ? names(address) : reached.contains(resource);
    }

    public boolean names(InstanceAddress address) {
        return targets.stream().anyMatch(target -> target.contains(address));
    }

    /** The resources and data sources that an output is worked out from. */
    public List<ResourceAddress> sources(Output output) {
        return configuration.graph().closure(output.dependencies()).stream()
                .filter(ResourceAddress.class::isInstance)
                .map(ResourceAddress.class::cast)
                .toList();
    }

    /** As in Terraform, an output is brought up to date if it comes from targeted resources alone. */
    private boolean follows(Output output) {
        List<ResourceAddress> sources = sources(output);
        return !sources.isEmpty() && reached.containsAll(sources);
    }

    private boolean touches(ResourceAddress resource) {
        return targets.stream().anyMatch(target -> target.touches(resource));
    }
}
