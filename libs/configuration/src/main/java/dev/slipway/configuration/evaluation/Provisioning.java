package dev.slipway.configuration.evaluation;

import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.InstanceKey;
import dev.slipway.configuration.address.Mode;
import dev.slipway.configuration.address.ModulePath;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.blocks.Node;
import dev.slipway.configuration.blocks.ProvisionerBlock;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.modules.ConfinedFiles;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.provisioners.Provisioner;
import dev.slipway.configuration.provisioners.ProvisionerPreview;
import dev.slipway.configuration.provisioners.ProvisionerTypes;
import dev.slipway.configuration.provisioners.SourceFiles;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.hcl.eval.Scope;
import dev.slipway.hcl.syntax.Reference;
import dev.slipway.hcl.value.Value;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gives the provisioners of an instance their scope and their files. */
final class Provisioning {
    private final Progress progress;
    private final ResourceEvaluation resources;
    private final SourceFiles allFiles;
    private final SourceFiles confinedFiles;
    private final Set<Address> afterLocalWork = new HashSet<>();
    private final Map<InstanceAddress, Value> awaited = new HashMap<>();
    private final Map<ResourceAddress, Optional<Teardown>> teardowns = new HashMap<>();

    /** Destroy-time provisioners that need nothing but the stored instance, and the roots that they use. */
    private record Teardown(
            List<ProvisionerBlock> blocks, Set<String> roots, Context context, SourceFiles files, boolean removed) {}

    Provisioning(Progress progress, ResourceEvaluation resources) {
        this.progress = progress;
        this.resources = resources;
        this.allFiles = new SourceFiles(progress.workspace);
        this.confinedFiles = new SourceFiles(ConfinedFiles.confine(progress.workspace));
        Set<Address> sources = new HashSet<>();
        for (Node node : progress.configuration.graph().order()) {
            if (node.dependencies().stream().anyMatch(sources::contains)) {
                afterLocalWork.add(node.address());
            }
            if (afterLocalWork.contains(node.address())
                    || (node instanceof Resource resource && worksLocally(resource))) {
                sources.add(node.address());
            }
        }
    }

    boolean followsLocalWork(Resource resource) {
        return afterLocalWork.contains(resource.address());
    }

    void publish(Instance instance, Value value) {
        Resource resource = instance.resource();
        if (!resource.ownReferences().isEmpty() && instance.waitsFor().isEmpty()) {
            awaited.put(
                    instance.address(),
                    instance.isAssumed()
                            ? Value.unknown()
                            : Symbols.valueOf(
                                    resource.repetition(),
                                    Map.of(instance.address().key(), value)));
        }
    }

    /** The destroy-time provisioners are only checked. */
    List<ProvisionerPreview> previews(Instance instance, Value self) {
        Resource resource = instance.resource();
        if (resource.provisioners().isEmpty() && resource.destroyProvisioners().isEmpty()) {
            return List.of();
        }
        Problems problems = new Problems();
        ProvisionerEvaluation evaluation = inFullScope(instance, self, problems);
        List<ProvisionerEvaluation.Evaluated> evaluated = evaluation.evaluate(resource.provisioners());
        evaluation.evaluate(resource.destroyProvisioners());
        Instance.throwIfErrors(instance.address(), problems);
        return evaluated.stream().map(ProvisionerEvaluation.Evaluated::preview).toList();
    }

    List<Provisioner> provisioners(Instance instance, Value self, List<ProvisionerBlock> blocks) {
        if (progress.phase instanceof Phase.Planning) {
            throw new IllegalStateException("A plan has only previews of provisioners");
        }
        Problems problems = new Problems();
        return ready(instance.address(), inFullScope(instance, self, problems).evaluate(blocks), problems);
    }

    Optional<List<Provisioner>> forStored(InstanceAddress address, Value self) {
        Map<String, Value> symbols = new HashMap<>(
                switch (address.key()) {
                    case InstanceKey.None none -> Map.<String, Value>of();
                    case InstanceKey.Index(int index) ->
                        Map.of("count", Value.object(Map.of("index", Value.of(index))));
                    case InstanceKey.Name(String key) -> Map.of("each", Value.object(Map.of("key", Value.of(key))));
                });
        symbols.put("self", self);
        Subject subject = new Subject(address::toString, symbols, true, text -> progress.secrets.add(address, text));
        // A block that has changed from count to for_each cannot speak for the instances that it had before.
        return teardowns
                .computeIfAbsent(address.resource(), resource -> teardown(address))
                .filter(teardown -> teardown.removed()
                        || Stream.of("count", "each")
                                .filter(teardown.roots()::contains)
                                .allMatch(symbols::containsKey))
                .map(teardown -> {
                    Problems problems = new Problems();
                    return ready(
                            address,
                            new ProvisionerEvaluation(teardown.context(), subject, teardown.files(), problems)
                                    .evaluate(teardown.blocks()),
                            problems);
                });
    }

    /** Finds the mistakes and the files of destroy-time provisioners, with no instance at hand. */
    void rehearse(ModulePath module, List<ProvisionerBlock> blocks, Problems problems) {
        Context context = standalone(module, progress.phase);
        Subject subject = context.whole().element(0, Expansion.ANY_INSTANCE).with("self", Value.unknown());
        new ProvisionerEvaluation(context, subject, filesOf(module), problems).evaluate(blocks);
    }

    private Optional<Teardown> teardown(InstanceAddress address) {
        Optional<Resource> resource = progress.configuration.resource(address.resource());
        if (resource.isPresent()) {
            return resource.map(Resource::destroyProvisioners)
                    .filter(blocks -> blocks.stream()
                            .allMatch(block -> block.foreignReferences().isEmpty()))
                    .map(blocks ->
                            teardown(blocks, address.module().path(), filesOf(resource.get()), /* removed= */ false));
        }
        return progress.configuration
                .removal(address)
                .filter(removal -> !removal.provisioners().isEmpty())
                .map(removal -> teardown(
                        removal.provisioners(), removal.module(), filesOf(removal.module()), /* removed= */ true));
    }

    /** A plan needs whole provisioners too, if only to show them, so there the clock and chance have stand-ins. */
    private Teardown teardown(List<ProvisionerBlock> blocks, ModulePath module, SourceFiles files, boolean removed) {
        Phase phase = progress.phase instanceof Phase.Planning(Instant time)
                ? new Phase.Applying(time, time, "")
                : progress.phase;
        Set<String> roots = blocks.stream()
                .flatMap(block -> block.references().stream())
                .map(Reference::root)
                .collect(Collectors.toSet());
        return new Teardown(blocks, roots, standalone(module, phase), files, removed);
    }

    private Context standalone(ModulePath module, Phase phase) {
        return new Context(
                progress.expressions(module, phase),
                Scope.of(progress.constants(module)),
                new Subject(module::toString, Map.of(), false, progress.secrets::addGlobal),
                null);
    }

    private ProvisionerEvaluation inFullScope(Instance instance, Value self, Problems problems) {
        Resource resource = instance.resource();
        Context context = resources.contextOf(instance);
        if (followsLocalWork(resource)) {
            context = context.afterLocalWork(files ->
                    progress.written.over(files, progress.configuration.graph().closure(resource.dependencies())));
        }
        Subject subject = instance.subject(progress.secrets).with("self", self);
        if (!resource.ownReferences().isEmpty()) {
            publish(instance, self);
            Map<String, Value> ofType = new HashMap<>(
                    context.root(resource.type()).map(Value::attributes).orElse(Map.of()));
            ofType.put(
                    resource.address().name(),
                    awaited.getOrDefault(instance.waitsFor().orElse(instance.address()), Value.unknown()));
            subject = subject.with(resource.type(), Value.object(ofType));
        }
        return new ProvisionerEvaluation(context, subject, filesOf(resource), problems);
    }

    private List<Provisioner> ready(
            InstanceAddress address, List<ProvisionerEvaluation.Evaluated> evaluated, Problems problems) {
        Instance.throwIfErrors(address, problems);
        evaluated.stream()
                .flatMap(provisioner -> provisioner.connection().stream())
                .forEach(connection ->
                        connection.credentials().forEach(text -> progress.secrets.addCredential(address, text)));
        return evaluated.stream()
                .map(ProvisionerEvaluation.Evaluated::provisioner)
                .toList();
    }

    private SourceFiles filesOf(Resource resource) {
        SourceFiles files = filesOf(resource.address().module());
        return followsLocalWork(resource) ? files.afterLocalWork() : files;
    }

    private SourceFiles filesOf(ModulePath module) {
        return progress.configuration.origin(module).downloaded() ? confinedFiles : allFiles;
    }

    private static boolean worksLocally(Resource resource) {
        return resource.address().mode() == Mode.MANAGED
                && (resource.knownSchema().filter(ResourceSchema::isLocal).isPresent()
                        || resource.provisioners().stream()
                                .anyMatch(block -> block.type().equals(ProvisionerTypes.LOCAL_EXEC)));
    }
}
