package dev.slipway.configuration.evaluation;

import dev.slipway.configuration.blocks.Argument;
import dev.slipway.configuration.blocks.ProvisionerBlock;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.provisioners.Action;
import dev.slipway.configuration.provisioners.Connection;
import dev.slipway.configuration.provisioners.ConnectionArguments;
import dev.slipway.configuration.provisioners.Provisioner;
import dev.slipway.configuration.provisioners.ProvisionerPreview;
import dev.slipway.configuration.provisioners.ProvisionerType;
import dev.slipway.configuration.provisioners.ProvisionerTypes;
import dev.slipway.configuration.provisioners.Settings;
import dev.slipway.configuration.provisioners.SourceFiles;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.time.Duration;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Evaluates the provisioners of one instance, and reports the mistakes in all of them together. */
final class ProvisionerEvaluation {
    private final ResourceScope scope;
    private final Instance instance;
    private final Map<String, Value> roots;
    private final SourceFiles files;
    private final Problems problems = new Problems();
    private final IdentityHashMap<Argument, Value> values = new IdentityHashMap<>();

    private record Evaluated(
            ProvisionerBlock block, Optional<Action> action, Optional<Connection> connection, Duration timeout) {}

    ProvisionerEvaluation(ResourceScope scope, Instance instance, Map<String, Value> roots, SourceFiles files) {
        this.scope = scope;
        this.instance = instance;
        this.roots = roots;
        this.files = files;
    }

    List<ProvisionerPreview> previews() {
        return evaluateAll().stream()
                .map(evaluated -> new ProvisionerPreview(
                        evaluated.block().type(),
                        evaluated.connection().map(Connection::displayHost).orElse(null),
                        evaluated.block().range()))
                .toList();
    }

    /** Only for the applying phase, in which an unknown argument is an error. */
    List<Provisioner> provisioners() {
        return evaluateAll().stream()
                .map(evaluated -> new Provisioner(
                        evaluated.block().type(),
                        evaluated.action().orElseThrow(),
                        evaluated.connection().orElse(null),
                        evaluated.timeout(),
                        evaluated.block().continueOnFailure(),
                        evaluated.block().range()))
                .toList();
    }

    private List<Evaluated> evaluateAll() {
        List<Evaluated> all =
                instance.resource().provisioners().stream().map(this::evaluate).toList();
        instance.throwIfErrors(problems);
        return all;
    }

    private Evaluated evaluate(ProvisionerBlock block) {
        ProvisionerType type = ProvisionerTypes.find(block.type()).orElseThrow();
        Settings own = settings(block, block.arguments(), ProvisionerTypes.argumentsOf(type));
        Settings connection = settings(block, block.connection(), ConnectionArguments.TYPES);
        return new Evaluated(
                block, type.read(own, files), ConnectionArguments.read(connection), ProvisionerTypes.timeout(own));
    }

    private Settings settings(ProvisionerBlock block, List<Argument> arguments, Map<String, Type> types) {
        Settings settings = new Settings(block.range(), problems);
        for (Argument argument : arguments) {
            Type type = Objects.requireNonNull(types.get(argument.name()));
            settings.put(
                    argument,
                    values.computeIfAbsent(argument, key -> scope.evaluate(key, type, instance, roots, problems)));
        }
        return settings;
    }
}
