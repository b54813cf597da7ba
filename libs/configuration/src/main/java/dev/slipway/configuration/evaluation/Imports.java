package dev.slipway.configuration.evaluation;

import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.InstanceKey;
import dev.slipway.configuration.address.ModuleInstance;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.blocks.Argument;
import dev.slipway.configuration.blocks.ImportBlock;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Evaluates {@code import} blocks, and keeps what they say until their targets are planned. */
final class Imports {
    private final Progress progress;
    private final Map<ResourceAddress, Map<InstanceAddress, Import>> byTarget = new HashMap<>();
    private final Set<Address> evaluated = new HashSet<>();

    Imports(Progress progress) {
        this.progress = progress;
    }

    void evaluate(ImportBlock block) {
        if (evaluated.contains(block.address())) {
            return;
        }
        Context context = progress.contexts(block).apply(progress.root);
        Map<InstanceAddress, Import> imports = byTarget.computeIfAbsent(block.target(), target -> new TreeMap<>());
        for (Subject subject : subjects(block, context)) {
            Optional<String> id = id(block.id(), context, subject);
            Optional<InstanceAddress> target = target(block, context, subject);
            Import earlier = id.isPresent() && target.isPresent()
                    ? imports.putIfAbsent(target.get(), new Import(id.get(), block.range()))
                    : null;
            if (earlier != null) {
                throw DiagnosticException.error(
                        "Duplicate import",
                        target.orElseThrow() + " is already imported by the block at " + earlier.range() + ".",
                        block.range());
            }
        }
        evaluated.add(block.address());
    }

    /** Throws a {@link DiagnosticException} if a target is not among the instances. */
    Map<InstanceAddress, Import> of(Resource resource, Supplier<List<Instance>> instances) {
        Map<InstanceAddress, Import> imports = byTarget.getOrDefault(resource.address(), Map.of());
        if (!imports.isEmpty()) {
            Set<InstanceAddress> declared =
                    instances.get().stream().map(Instance::address).collect(Collectors.toSet());
            Problems problems = new Problems();
            imports.forEach((target, found) -> {
                if (!declared.contains(target)) {
                    problems.error(
                            "Import target does not exist",
                            "The configuration has no instance " + target + ".",
                            found.range());
                }
            });
            problems.throwIfErrors();
        }
        return Collections.unmodifiableMap(imports);
    }

    private List<Subject> subjects(ImportBlock block, Context context) {
        Argument forEach = block.forEach();
        if (forEach == null) {
            return List.of(context.whole());
        }
        Value collection = Elements.collection(context.evaluate(forEach), forEach.range());
        if (!isUsable(forEach, collection, collection.isKnown())) {
            return List.of(context.whole().element(0, Expansion.ANY_INSTANCE));
        }
        List<Subject> subjects = new ArrayList<>();
        Elements.forEach(
                collection,
                (key, value) ->
                        subjects.add(context.whole().element(subjects.size(), Expansion.eachSymbol(key, value))));
        return subjects;
    }

    private Optional<String> id(Argument argument, Context context, Subject subject) {
        Value id = context.expressions().convert(argument, context.evaluate(argument, subject), Type.STRING);
        if (id.isNull() || (id.isKnown() && id.asString().isEmpty())) {
            throw invalid(argument, "must not be null or empty");
        }
        return isUsable(argument, id, id.isKnown()) ? Optional.of(id.asString()) : Optional.empty();
    }

    private Optional<InstanceAddress> target(ImportBlock block, Context context, Subject subject) {
        List<InstanceKey> keys = new ArrayList<>();
        for (Optional<Argument> given : block.keys()) {
            Optional<InstanceKey> key = given.isEmpty()
                    ? Optional.of(InstanceKey.NONE)
                    : key(given.get(), context.evaluate(given.get(), subject));
            if (key.isEmpty()) {
                return Optional.empty();
            }
            keys.add(key.get());
        }
        ModuleInstance module = ModuleInstance.ROOT;
        for (String call : block.target().module().calls()) {
            module = module.child(call, keys.removeFirst());
        }
        return Optional.of(block.target().instance(module, keys.getFirst()));
    }

    private Optional<InstanceKey> key(Argument argument, Value key) {
        return isUsable(argument, key, key.isKnown())
                ? Optional.of(InstanceKey.from(key)
                        .orElseThrow(() -> invalid(argument, "has a key that is neither a string nor a whole number")))
                : Optional.empty();
    }

    /** Only a rehearsal may go on without knowing. */
    private boolean isUsable(Argument argument, Value value, boolean known) {
        if (value.isSensitive()) {
            throw invalid(argument, "must not be sensitive, because the plan shows it");
        }
        if (!known && !progress.rehearsal) {
            throw invalid(argument, "depends on values that are not known until apply");
        }
        return known;
    }

    private static DiagnosticException invalid(Argument argument, String fault) {
        return DiagnosticException.error(
                "Invalid import", "\"" + argument.name() + "\" " + fault + ".", argument.range());
    }
}
