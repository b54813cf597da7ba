package dev.slipway.planner.engine;


import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.Configuration;
import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.blocks.Local;
import dev.slipway.configuration.blocks.Node;
import dev.slipway.configuration.blocks.Output;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.evaluation.Evaluation;
import dev.slipway.hcl.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** Visits a configuration's nodes, each after those that it depends on. It evaluates local values and outputs itself. */
public final class Walk {
    private final Agenda agenda;
    private final Evaluation evaluation;
    private final Failures failures;
    

    public Walk(Agenda agenda, Evaluation evaluation, Failures failures) {
        this.agenda = agenda;
        this.evaluation = evaluation;
        this.failures = failures;
    }

    /** {@code visitor} reaches the milestone once it has published the resource. */
    public void start(Configuration configuration, BiConsumer<Resource, Milestone> visitor) {
        Map<Address, Milestone> visited = new HashMap<>();
        for (Node node : configuration.graph().order()) {
            Milestone done = agenda.milestone();
            List<Milestone> needs = node.dependencies().stream()
                    .map(address -> requireNonNull(visited.get(address)))
                    .toList();
            visited.put(node.address(), done);
            agenda.after(needs, () -> failures.attempt(() -> visit(node, done, visitor)));
        }
    }

    /** By name, the outputs that have been worked out so far. */
    public Map<String, Value> outputs() {
        return evaluation.outputs();
    }

    private void visit(Node node, Milestone done, BiConsumer<Resource, Milestone> visitor) {
if (node instanceof Resource resource) { visitor.accept(resource, done); } else { evaluation.evaluate(node); done.reach(); }
    }
}
