package dev.slipway.planner.plan;

import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.blocks.Node;
import dev.slipway.configuration.blocks.ProviderBlock;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.evaluation.Evaluation;
import dev.slipway.configuration.evaluation.Phase;
import dev.slipway.configuration.graph.Graph;
import dev.slipway.contracts.planning.ResourceOrigin;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueCodec;
import dev.slipway.planner.engine.Program;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gives the calls about stored objects their {@code provider} block. The files come first, since credentials are
 * rotated. The state supplies what the files no longer say, or what this run does not evaluate.
 */
final class ProviderArguments {
    private final Program program;
    private final Phase phase;
    private final Evaluation walked;
    private final Map<Question, Optional<String>> answers = new HashMap<>();
    private @Nullable Evaluation withoutResources;

    private record Question(
            Optional<Value> configured, @Nullable String stored) {}

    ProviderArguments(Program program, Phase phase, Evaluation walked) {
        this.program = program;
        this.phase = phase;
        this.walked = walked;
    }

    /** For an object that no block stands for, or that the run does not reach. */
    @Nullable
    String of(ResourceOrigin stored) {
        ProviderBlock.Key name = new ProviderBlock.Key(stored.providerConfiguration(), stored.byPlugin());
        Optional<Value> configured =
                walked.providerArguments(name).or(() -> withoutResources().providerArguments(name));
        return answers.computeIfAbsent(
                        new Question(configured, stored.providerArguments()),
                        question -> configured
                                .map(value -> complete(value, question.stored()))
                                .or(() -> Optional.ofNullable(question.stored())))
                .orElse(null);
    }

    /** For a block that has been reached, given one of its objects if it has any. */
    @Nullable
    String of(Resource resource, Optional<ResourceOrigin> stored) {
        return walked.providerArguments(resource.providerKey())
                .map(value -> complete(
                        value, stored.map(ResourceOrigin::providerArguments).orElse(null)))
                .orElse(null);
    }

    private static String complete(Value configured, @Nullable String stored) {
        if (configured.isWhollyKnown() || stored == null) {
            return ValueCodec.encode(configured);
        }
        Value earlier = ValueCodec.decode(stored);
        Map<String, Value> arguments = new HashMap<>(configured.attributes());
        arguments.replaceAll((name, value) ->
                value.isWhollyKnown() ? value : earlier.attribute(name).orElse(value));
        return ValueCodec.encode(Value.object(arguments));
    }

    /** The provider blocks, as far as variables and local values decide them. A mistake leaves a block out. */
    private Evaluation withoutResources() {
        if (withoutResources == null) {
            Evaluation evaluation = program.evaluation(phase);
            Graph graph = program.configuration().graph();
            Set<Address> needed = graph.closure(program.configuration().providers().stream()
                    .map(ProviderBlock::address)
                    .toList());
            Set<Address> failed = new HashSet<>();
            for (Node node : graph.order()) {
                if (needed.contains(node.address())
                        && !(Collections.disjoint(failed, node.dependencies()) && evaluates(evaluation, node))) {
                    failed.add(node.address());
                }
            }
            withoutResources = evaluation;
        }
        return withoutResources;
    }

    private static boolean evaluates(Evaluation evaluation, Node node) {
        try {
            if (!(node instanceof Resource)) {
                evaluation.evaluate(node);
            }
            return true;
        } catch (DiagnosticException e) {
            return false;
        }
    }
}
