package dev.slipway.planner.engine;

import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.blocks.Node;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.evaluation.Evaluation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Visits nodes, each after those that it depends on. It evaluates all but the resources itself. */
public final class Walk {
    private final Agenda agenda;
    private final Evaluation evaluation;
    private final Failures failures;

    public Walk(Agenda agenda, Evaluation evaluation, Failures failures) {
        this.agenda = agenda;
        this.evaluation = evaluation;
        this.failures = failures;
    }

    /** {@code visitor} reaches its milestone once it has published the resource. The result is reached when all are. */
    public Milestone start(List<Node> nodes, BiConsumer<Resource, Milestone> visitor) {
        Map<Address, Milestone> visited = new LinkedHashMap<>();
        for (Node node : nodes) {
            Milestone done = agenda.milestone();
            List<Milestone> needs = node.dependencies().stream()
                    .map(address -> requireNonNull(visited.get(address)))
                    .toList();
            visited.put(node.address(), done);
            agenda.after(
                    needs,
                    () -> failures.attempt(() -> {
                        if (node instanceof Resource resource) {
                            visitor.accept(resource, done);
                        } else {
                            evaluation.evaluate(node);
                            done.reach();
                        }
                    }));
        }
        return agenda.all(visited.values());
    }
}
