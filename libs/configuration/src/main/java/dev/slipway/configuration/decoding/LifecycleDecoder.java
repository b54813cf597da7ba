package dev.slipway.configuration.decoding;

import dev.slipway.configuration.address.InstanceKey;
import dev.slipway.configuration.address.Mode;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.blocks.Argument;
import dev.slipway.configuration.blocks.Lifecycle;
import dev.slipway.configuration.plugins.Lack;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.schema.AttributeSchema;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.syntax.Attribute;
import dev.slipway.hcl.syntax.Body;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.syntax.Reference;
import dev.slipway.hcl.syntax.References;
import dev.slipway.hcl.syntax.Step;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads the {@code lifecycle} block of one resource or data source. */
final class LifecycleDecoder {
    private static final Set<String> CONDITIONS = Set.of("precondition", "postcondition");
    private static final Vocabulary MANAGED = new Vocabulary(
            "a lifecycle block",
            Set.of("create_before_destroy", "prevent_destroy", "ignore_changes", "replace_triggered_by"),
            CONDITIONS,
            Set.of("enabled", "destroy", "action_trigger"));
    private static final Vocabulary DATA =
            new Vocabulary("a data source's lifecycle block", Set.of(), CONDITIONS, Set.of("enabled"));

    private final ResourceAddress address;
    private final Optional<ResourceSchema> schema;
    private final ReferenceChecker references;
    private final Site site;
    private final Problems problems;

    LifecycleDecoder(
            ResourceAddress address,
            Optional<ResourceSchema> schema,
            ReferenceChecker references,
            Site site,
            Problems problems) {
        this.address = address;
        this.schema = schema;
        this.references = references;
        this.site = site;
        this.problems = problems;
    }

    Lifecycle decode(Body resource) {
        return Labels.single(resource, "lifecycle", problems)
                .map(block -> lifecycle(block.body()))
                .orElse(Lifecycle.DEFAULT);
    }

    private Lifecycle lifecycle(Body body) {
        (address.mode() == Mode.MANAGED ? MANAGED : DATA).check(body, problems);
        Constants constants = new Constants(problems);
        ConditionDecoder conditions = new ConditionDecoder(references, problems);
        Optional<Attribute> ignored = body.attribute("ignore_changes");
        boolean ignoreAll = ignored.flatMap(given -> References.asKeyword(given.expression()))
                .equals(Optional.of("all"));
        return new Lifecycle(
                constants.flag(body, "create_before_destroy").orElse(false),
                constants.flag(body, "prevent_destroy").orElse(false),
                ignoreAll,
                entries(
                        ignored.filter(given -> !ignoreAll),
                        "[input, triggers[\"key\"]], or the word all",
                        this::ignoredPath),
                entries(body.attribute("replace_triggered_by"), "[terraform_data.example]", this::trigger),
                conditions.conditions(body, "precondition", site),
                conditions.conditions(body, "postcondition", site.inPostcondition(address)));
    }

    private <T> List<T> entries(Optional<Attribute> list, String example, Function<Expression, T> decode) {
        return list.stream()
                .flatMap(given -> Lists.elements(given, example, problems).stream())
                .flatMap(element -> problems.attempt(() -> decode.apply(element)).stream())
                .toList();
    }

    private List<Reference.Part> ignoredPath(Expression element) {
        Reference reference = References.asReference(element)
                .filter(path -> path.parts().stream().allMatch(LifecycleDecoder::isStep))
                .orElseThrow(() -> DiagnosticException.error(
                        "Invalid ignore_changes",
                        "Each entry is an attribute of this resource, or a part of one with its keys written out, such as triggers[\"key\"].",
                        element.range()));
        schema.ifPresent(known -> checkIgnored(reference, known));
        return Stream.concat(Stream.of(new Reference.Name(reference.root())), reference.parts().stream())
                .toList();
    }

    private static boolean isStep(Reference.Part part) {
        return !(part instanceof Reference.Key(Value key))
                || InstanceKey.from(key).isPresent();
    }

    private void checkIgnored(Reference reference, ResourceSchema known) {
        String name = reference.root();
        if (known.block().unsupported().contains(name)) {
            throw new DiagnosticException(
                    references.module().lack(address, new Lack("the attribute \"" + name + "\"", reference.range())));
        }
        Set<String> names = known.type().attributes().keySet();
        if (!names.contains(name)) {
            throw ReferenceFaults.unknownAttribute(reference, address.type(), name, names);
        }
        AttributeSchema attribute = known.attributes().get(name);
        if (attribute != null && !attribute.isArgument()) {
            problems.add(Diagnostic.warning(
                    "Needless ignore_changes entry",
                    "\"" + name + "\" is decided by the provider, so the configuration has no change in it to ignore.",
                    reference.range()));
        }
    }

    private Lifecycle.TriggerReference trigger(Expression element) {
        if (!(element instanceof Expression.Traversal(Expression.Variable root, List<Step> steps, SourceRange range))
                || Referents.KEYWORDS.contains(root.name())
                || !(steps.getFirst() instanceof Step.GetAttribute name)) {
            throw invalidTrigger(element.range());
        }
        references.argument(new Attribute("replace_triggered_by", element, range, range), site);
        List<Argument> path = new ArrayList<>(
                steps.stream().skip(1).map(LifecycleDecoder::triggerStep).toList());
        Argument key = steps.size() > 1 && steps.get(1) instanceof Step.Index ? path.removeFirst() : null;
        return new Lifecycle.TriggerReference(
                references.module().absolute(Declarations.address(Mode.MANAGED, root.name(), name.name())),
                key,
                path,
                range);
    }

    private static Argument triggerStep(Step step) {
        Expression key = switch (step) {
            case Step.GetAttribute attribute -> new Expression.Literal(Value.of(attribute.name()), step.range());
            case Step.Index index -> index.key();
            case Step.Splat splat -> throw invalidTrigger(step.range());
        };
        if (!References.in(key).stream()
                .map(Reference::toString)
                .allMatch(Set.of("count.index", "each.key")::contains)) {
            throw invalidTrigger(key.range());
        }
        return new Argument("replace_triggered_by", key, "");
    }

    private static DiagnosticException invalidTrigger(SourceRange range) {
        return DiagnosticException.error(
                "Invalid replace_triggered_by",
                "Each entry names a managed resource, an instance or an attribute, and a key in it may use only count.index or each.key."
                        + " To follow any other value, make it the input of a terraform_data resource.",
                range);
    }
}
