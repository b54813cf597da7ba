package dev.slipway.configuration.evaluation;

import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.blocks.Argument;
import dev.slipway.configuration.blocks.ProvisionerBlock;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.provisioners.Action;
import dev.slipway.configuration.provisioners.Connection;
import dev.slipway.configuration.provisioners.ConnectionArguments;
import dev.slipway.configuration.provisioners.Manner;
import dev.slipway.configuration.provisioners.Provisioner;
import dev.slipway.configuration.provisioners.ProvisionerPreview;
import dev.slipway.configuration.provisioners.ProvisionerType;
import dev.slipway.configuration.provisioners.ProvisionerTypes;
import dev.slipway.configuration.provisioners.Settings;
import dev.slipway.configuration.provisioners.SourceFiles;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Evaluates some provisioners of one instance, and collects the mistakes in all of them. */
final class ProvisionerEvaluation {
    private final Context context;
    private final Subject subject;
    private final SourceFiles files;
    private final Problems problems;
    private final IdentityHashMap<Argument, Value> values = new IdentityHashMap<>();

    /** A provisioner as far as it is known. A {@code service} is told from others by its name and its account. */
    record Evaluated(
            ProvisionerBlock block,
            Optional<Action> action,
            Optional<Connection> connection,
            Manner manner,
            Optional<String> service) {
        ProvisionerPreview preview() {
            return new ProvisionerPreview(
                    block.type(),
                    connection.map(Connection::displayHost).orElse(null),
                    action.orElse(null),
                    service.orElse(null),
                    block.range());
        }

        /** Only once it has been evaluated without a mistake in the applying phase, in which an unknown is one. */
        Provisioner provisioner() {
            return new Provisioner(
                    block.type(),
                    action.orElseThrow(),
                    connection.orElse(null),
                    manner,
                    block.continueOnFailure(),
                    service.orElse(null),
                    block.range());
        }
    }

    ProvisionerEvaluation(Context context, Subject subject, SourceFiles files, Problems problems) {
        this.context = context;
        this.subject = subject;
        this.files = files;
        this.problems = problems;
    }

    /** Takes provisioners that run one after the other. */
    List<Evaluated> evaluate(List<ProvisionerBlock> blocks) {
        List<Evaluated> evaluated = new ArrayList<>();
        Set<String> services = new HashSet<>();
        SourceFiles visible = files;
        for (ProvisionerBlock block : blocks) {
            evaluated.add(evaluate(block, visible));
            if (evaluated
                    .getLast()
                    .service()
                    .filter(service -> !services.add(service))
                    .isPresent()) {
                problems.error(
                        "Duplicate service",
                        "This resource already has a service of that name, for the same user on the same host.",
                        block.range());
            }
            if (block.type().equals(ProvisionerTypes.LOCAL_EXEC)) {
                visible = files.afterLocalWork();
            }
        }
        return evaluated;
    }

    private Evaluated evaluate(ProvisionerBlock block, SourceFiles visible) {
        ProvisionerType type = ProvisionerTypes.find(block.type()).orElseThrow();
        Settings own = settings(block, block.arguments(), ProvisionerTypes.argumentsOf(type));
        Settings connection = settings(block, block.connection(), ConnectionArguments.TYPES);
        Optional<Connection> reach = ConnectionArguments.read(connection);
        Manner manner = Manner.read(own, type, connection);
        boolean placed =
                connection.areKnown(List.of("host", "port", "user", "bastion_host")) && own.areKnown(List.of("sudo"));
        Optional<String> service = type.serviceName(own)
                .filter(name -> placed)
                .flatMap(name -> reach.map(known -> name + " " + known.account(manner.sudo())));
        return new Evaluated(block, action(type, own, visible, block), reach, manner, service);
    }

    private Optional<Action> action(ProvisionerType type, Settings own, SourceFiles visible, ProvisionerBlock block) {
        try {
            return type.read(own, visible);
        } catch (DiagnosticException outOfBounds) {
            outOfBounds.diagnostics().forEach(found -> problems.add(found.orAt(block.range())));
            return Optional.empty();
        }
    }

    private Settings settings(ProvisionerBlock block, List<Argument> arguments, Map<String, Type> types) {
        Settings settings = new Settings(block.range(), problems);
        for (Argument argument : arguments) {
            Type type = requireNonNull(types.get(argument.name()));
            settings.put(
                    argument, values.computeIfAbsent(argument, key -> context.settle(key, type, subject, problems)));
        }
        return settings;
    }
}
