package dev.slipway.configuration.decoding;

import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.address.InstanceKey;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.blocks.Argument;
import dev.slipway.configuration.blocks.OwnReference;
import dev.slipway.configuration.blocks.Repetition;
import dev.slipway.configuration.plugins.FunctionName;
import dev.slipway.configuration.problems.PluginNeeded;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.problems.Unsupported;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.eval.Evaluator;
import dev.slipway.hcl.syntax.Attribute;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.syntax.Reference;
import dev.slipway.hcl.syntax.References;
import dev.slipway.hcl.value.NumberValue;
import dev.slipway.hcl.value.StringValue;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Checks the references in the expressions of one node, and gathers what they make it depend on. */
final class ReferenceChecker {

    private final LoadedModule module;
    private final Problems problems;
    private final Set<Address> dependencies = new LinkedHashSet<>();
    private final List<OwnReference> ownReferences = new ArrayList<>();

    ReferenceChecker(LoadedModule module, Problems problems) {
        this.module = module;
        this.problems = problems;
    }

    LoadedModule module() {
        return module;
    }

    List<Address> dependencies() {
        return List.copyOf(dependencies);
    }

    List<OwnReference> ownReferences() {
        return List.copyOf(ownReferences);
    }

    Argument argument(Attribute attribute, Site site) {
        Expression expression = attribute.expression();
        boolean sound = isSound(expression, site, new Referents(module, module.source.files::mayHaveLost, problems));
        return new Argument(
                attribute.name(),
                sound ? expression : new Expression.Literal(Value.unknown(), expression.range()),
                module.source.files.excerpt(expression.range()));
    }

    /** For an expression that is in none of the module's files. */
    Argument standalone(Expression expression) {
        return isSound(expression, Site.MODULE, new Referents(module, name -> false, problems))
                ? new Argument("expression", expression, "")
                : Argument.unknown("expression", expression.range());
    }

    Repetition repetition(String owner, Optional<Attribute> givenCount, Optional<Attribute> givenForEach) {
        Optional<Argument> count = givenCount.map(given -> argument(given, Site.MODULE));
        Optional<Argument> forEach = givenForEach.map(given -> argument(given, Site.MODULE));
        if (count.isPresent() && forEach.isPresent()) {
            SourceRange range = forEach.get().range();
            problems.error("Conflicting arguments", "A " + owner + " may have count or for_each, but not both.", range);
            return new Repetition.Count(Argument.unknown("count", range));
        }
        return count.<Repetition>map(Repetition.Count::new)
                .or(() -> forEach.map(Repetition.ForEach::new))
                .orElseGet(Repetition.Single::new);
    }

    /** Gives what the list names, each of which is a dependency too. */
    List<Address> dependsOn(Attribute list) {
        Referents referents = new Referents(module, module.source.files::mayHaveLost, problems);
        List<Address> listed = new ArrayList<>();
        for (Expression element : Lists.elements(list, "[terraform_data.example]", problems)) {
            References.asReference(element)
                    .filter(ReferenceChecker::namesWholeObject)
                    .ifPresentOrElse(
                            reference -> problems.attempt(() -> referents.of(reference, Site.MODULE))
                                    .flatMap(Referents.Referent::address)
                                    .ifPresent(listed::add),
                            () -> problems.error(
                                    "Invalid depends_on",
                                    "Each entry must name a whole resource, such as terraform_data.example, and not an attribute or an expression.",
                                    element.range()));
        }
        dependencies.addAll(listed);
        return listed;
    }

    private static boolean namesWholeObject(Reference reference) {
        int names = Set.of("data", "resource", "ephemeral").contains(reference.root()) ? 2 : 1;
        int length = reference.key(names).isPresent() ? names + 1 : names;
        return reference.parts().size() <= (reference.root().equals("module") ? length + 1 : length);
    }

    private boolean isSound(Expression expression, Site site, Referents referents) {
        boolean sound = checkFunctions(expression);
        for (Reference reference : References.in(expression)) {
            Optional<Referents.Referent> referent = problems.attempt(() -> referents.of(reference, site));
            referent.flatMap(Referents.Referent::address).ifPresent(address -> depend(address, reference, site));
            sound &= referent.filter(Referents.Referent::hasValue).isPresent();
        }
        return sound;
    }

    private void depend(Address address, Reference reference, Site site) {
        ResourceAddress self = site.self();
        if (site.provisioner()
                && self != null
                && reference.root().equals(self.type())
                && address.equals(module.absolute(self))) {
            ownReferences.add(new OwnReference(literalKey(reference, site), reference.range()));
        } else {
            dependencies.add(address);
        }
    }

    private boolean checkFunctions(Expression expression) {
        List<Expression.Call> calls = References.callsIn(expression);
        if (calls.isEmpty()) {
            return true;
        }
        Map<SourceRange, Diagnostic> faults = new LinkedHashMap<>();
        Evaluator.unknownFunctions(expression).forEach(fault -> faults.put(requireNonNull(fault.range()), fault));
        for (Expression.Call call : calls) {
            Optional<FunctionName> provided = FunctionName.parse(call.name());
            if (provided.isPresent()) {
                faults.remove(call.nameRange());
                checkProvided(call, provided.get()).ifPresent(fault -> faults.put(call.nameRange(), fault));
            } else if (call.name().endsWith("ephemeralasnull") && module.source.hasEphemeralVariable()) {
                faults.put(
                        call.nameRange(),
                        Unsupported.feature(
                                "ephemeralasnull() in a module with an ephemeral variable", call.nameRange()));
            }
        }
        problems.addAll(faults.values());
        return faults.isEmpty();
    }

    private Optional<Diagnostic> checkProvided(Expression.Call call, FunctionName name) {
        String provider = module.source.providers.source(name.provider());
        module.needs.function(module.path, name.provider(), provider, call.nameRange());
        return module.source.plugins.isSettled()
                ? module.source.plugins.unknownFunction(provider, name.function(), call.nameRange())
                : Optional.of(PluginNeeded.by("The function \"" + call.name() + "\"", call.nameRange()));
    }

    private static InstanceKey literalKey(Reference reference, Site site) {
        return switch (reference.key(1).orElseGet(Value::nullValue)) {
            case StringValue name when site.each() -> InstanceKey.of(name.value());
            case NumberValue index
            when site.count() && index.isWhole() && index.value().precision() < 10 -> InstanceKey.of(index.asInt());
            default -> InstanceKey.NONE;
        };
    }
}
