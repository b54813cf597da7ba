package dev.slipway.configuration.legacy;

import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.syntax.Attribute;
import dev.slipway.hcl.syntax.Body;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.syntax.References;
import dev.slipway.hcl.syntax.Step;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Terraform 0.11 saw every resource as a list of instances, and let a reference to the first leave out its index. */
final class InstanceForms {
    /** Each reference gets a copy of the expression, and the copies must not outgrow the file many times over. */
    private static final int LONGEST_COPY = 1000;

    private final Declared declared;
    private final Findings findings;

    InstanceForms(Declared declared, Findings findings) {
        this.declared = declared;
        this.findings = findings;
    }

    /** Takes the path of the resource that holds the reference, which is empty outside one. */
    Expression modernize(Expression.Traversal traversal, List<String> holder) {
        List<Step> steps = traversal.steps();
        List<String> path =
                new ArrayList<>(List.of(References.asKeyword(traversal.source()).orElse("")));
        int length = path.getFirst().equals("data") ? 2 : 1;
        if (steps.size() <= length) {
            return traversal;
        }
        steps.subList(0, length).forEach(step -> path.add(step instanceof Step.GetAttribute name ? name.name() : ""));
        Body resource = declared.resource(path)
                .filter(body -> body.attribute("for_each").isEmpty())
                .orElse(null);
        if (resource == null) {
            return traversal;
        }
        Optional<Attribute> count = resource.attribute("count");
        String name = String.join(".", path);
        SourceRange range = traversal.range();
        List<Step> changed = new ArrayList<>(steps);
        switch (steps.get(length)) {
            case Step.GetAttribute attribute
            when attribute.name().equals("count") && steps.size() == length + 1 -> {
                findings.add(
                        OlderForm.COUNT_ATTRIBUTE, range, count.isEmpty() ? "Write 1." : "Write length(" + name + ").");
                if (count.isEmpty()) {
                    return Snippets.number(1, range);
                }
                // A resource cannot wait for itself, but it can work out its count again.
                return path.equals(holder) && isShort(count.get().range())
                        ? new Expression.Parentheses(count.get().expression(), range)
                        : Snippets.call(
                                "length",
                                new Expression.Traversal(traversal.source(), steps.subList(0, length), range));
            }
            case Step.GetAttribute attribute
            when count.isPresent() -> {
                findings.add(
                        OlderForm.MISSING_INDEX,
                        range,
                        "This names the first instance. Write " + name + "[0]." + attribute.name() + ".");
                changed.add(length, new Step.Index(Snippets.number(0, range), attribute.range()));
            }
            case Step.Index index
            when count.isEmpty() && isDottedZero(index) -> {
                findings.add(
                        OlderForm.NEEDLESS_INDEX, range, "It has no count. Write " + name + " without the \".0\".");
                changed.remove(length);
            }
            default -> {}
        }
        return new Expression.Traversal(traversal.source(), List.copyOf(changed), range);
    }

    private static boolean isShort(SourceRange range) {
        return range.end().offset() - range.start().offset() <= LONGEST_COPY;
    }

    private static boolean isDottedZero(Step.Index index) {
        return index.key() instanceof Expression.Literal key
                && key.value().equals(Value.of(0))
                && key.range().end().equals(index.range().end());
    }
}
