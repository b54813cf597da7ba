package dev.slipway.configuration;

import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.blocks.Node;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.evaluation.Evaluation;
import dev.slipway.configuration.evaluation.Import;
import dev.slipway.configuration.evaluation.Instance;
import dev.slipway.configuration.evaluation.Phase;
import dev.slipway.configuration.evaluation.Secrets;
import dev.slipway.configuration.evaluation.Trigger;
import dev.slipway.configuration.evaluation.Variables;
import dev.slipway.configuration.files.FileTree;
import dev.slipway.configuration.files.MemoryTree;
import dev.slipway.configuration.files.Workspace;
import dev.slipway.configuration.provisioners.Provisioner;
import dev.slipway.configuration.provisioners.ProvisionerPreview;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One phase of a first run, walked as the planner walks it, with the built-in providers' rules and no hosts. */
final class Walk {
    static final Instant PLANNED = Instant.parse("2030-01-02T03:04:05Z");
    static final Phase PLANNING = new Phase.Planning(PLANNED);
    static final Phase APPLYING = new Phase.Applying(PLANNED, PLANNED.plusSeconds(60), "seed");

    final List<String> instances = new ArrayList<>();
    final List<ProvisionerPreview> previews = new ArrayList<>();
    final List<Provisioner> provisioners = new ArrayList<>();
    final List<Provisioner> teardown = new ArrayList<>();
    final List<Trigger> triggers = new ArrayList<>();
    final Map<InstanceAddress, Import> imports = new TreeMap<>();
    final List<Secrets> secrets = new ArrayList<>();
    final Map<String, Value> outputs = new TreeMap<>();
    final Evaluation evaluation;
    private final boolean applying;

    private Walk(Evaluation evaluation, boolean applying) {
        this.evaluation = evaluation;
        this.applying = applying;
    }

    static Workspace workspace(FileTree tree) {
        return new Workspace(tree, "/home/ann/project", "/home/ann");
    }

    static Walk of(String source, Phase phase) {
        return of(workspace(new MemoryTree(Map.of("main.tf", source))), Map.of(), phase);
    }

    static Walk of(Workspace workspace, Map<String, Value> given, Phase phase) {
        Configuration configuration =
                Configuration.load(workspace, Limits.DEFAULT).orThrow();
        Variables variables = Variables.resolve(configuration, workspace, given, Variables.Missing.REFUSED, PLANNED)
                .orThrow();
        Walk walk =
                new Walk(new Evaluation(configuration, variables, workspace, phase), phase instanceof Phase.Applying);
        configuration.graph().order().forEach(walk::visit);
        return walk;
    }

    Value output(String name) {
        return requireNonNull(outputs.get(name));
    }

    private void visit(Node node) {
        if (!(node instanceof Resource resource)) {
            evaluation.evaluate(node);
            outputs.putAll(evaluation.outputs());
            return;
        }
        Map<InstanceAddress, Value> values = new HashMap<>();
        List<Instance> expanded = evaluation.expand(resource);
        imports.putAll(evaluation.imports(resource));
        expanded.stream()
                .sorted(Comparator.comparing(instance -> instance.waitsFor().isPresent()))
                .forEach(instance -> values.put(instance.address(), create(instance)));
        evaluation.publish(resource, values);
    }

    private Value provide(Instance instance, Value arguments) {
        if (!instance.resource().hasSchema()) {
            return Value.unknown();
        }
        Map<String, Value> attributes = new HashMap<>(arguments.attributes());
        attributes.put("id", applying ? Value.of("id of " + instance) : Value.unknown(Type.STRING));
        Value input = attributes.get("input");
        if (input != null) {
            Value planned = Value.unknown(input.type()).markSensitiveIf(input.containsSensitive());
            attributes.put("output", (applying || input.isNull()) ? input : planned);
        }
        return Value.object(attributes);
    }

    private Value create(Instance instance) {
        Value arguments = evaluation.arguments(instance);
        Value self = evaluation.readLocally(instance, arguments).orElseGet(() -> provide(instance, arguments));
        evaluation.checkPostconditions(instance, self);
        triggers.addAll(evaluation.replaceTriggers(instance));
        instances.add(instance.toString());
        if (applying) {
            provisioners.addAll(evaluation.provisioners(instance, self));
            teardown.addAll(evaluation.destroyProvisioners(instance, self));
            secrets.add(evaluation.secrets(instance));
        } else {
            previews.addAll(evaluation.previews(instance, self));
        }
        return self;
    }
}
