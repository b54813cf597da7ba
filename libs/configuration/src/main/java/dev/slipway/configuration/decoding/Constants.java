package dev.slipway.configuration.decoding;

import dev.slipway.configuration.blocks.Argument;
import dev.slipway.configuration.modules.VersionConstraint;
import dev.slipway.configuration.plugins.Needs;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.eval.Environment;
import dev.slipway.hcl.eval.Evaluator;
import dev.slipway.hcl.eval.Scope;
import dev.slipway.hcl.syntax.Attribute;
import dev.slipway.hcl.syntax.Body;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.syntax.Reference;
import dev.slipway.hcl.syntax.References;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.List;
import java.util.Optional;

/** Reads the arguments that are needed before evaluation, and so can use neither references nor functions. */
public final class Constants {
    static final String UNENFORCED = "Version constraint not enforced";

    private final Problems problems;

    Constants(Problems problems) {
        this.problems = problems;
    }

    /** Throws a {@link DiagnosticException}, which does not quote a reference: it may be a secret without its quotes. */
    public static Value evaluate(Expression expression) {
        List<Reference> references = References.in(expression);
        if (!references.isEmpty()) {
            throw DiagnosticException.error(
                    "Reference not allowed",
                    "This value must be written out, and cannot refer to anything. A string needs quotes.",
                    references.getFirst().range());
        }
        List<Expression.Call> calls = References.callsIn(expression);
        if (!calls.isEmpty()) {
            throw DiagnosticException.error(
                    "Function call not allowed",
                    "This value must be written out. Use a local value for one that is computed.",
                    calls.getFirst().nameRange());
        }
        return new Evaluator(Environment.pure()).evaluate(expression, Scope.empty());
    }

    /** The value in the given type, or nothing and a diagnostic. */
    Optional<Value> value(Attribute attribute, Type type) {
        Argument argument = new Argument(attribute.name(), attribute.expression(), "");
        return problems.attempt(() -> argument.convert(evaluate(attribute.expression()), type, problems::add));
    }

    Optional<String> text(Body body, String name) {
        return present(body, name, Type.STRING).map(Value::asString);
    }

    Optional<Boolean> flag(Body body, String name) {
        return present(body, name, Type.BOOL).map(Value::asBoolean);
    }

    /** Checks a constraint on the version of Terraform, and notes that it has no effect. */
    void unenforcedVersion(Attribute attribute) {
        version(attribute)
                .ifPresent(constraint -> problems.add(Diagnostic.note(
                        UNENFORCED,
                        "Slipway has its own engine, whose versions are not Terraform's.",
                        constraint.range())));
    }

    /** A version constraint, unless it is null or has a mistake. */
    Optional<Needs.Constraint> version(Attribute attribute) {
        SourceRange range = attribute.expression().range();
        return value(attribute, Type.STRING)
                .filter(value -> !value.isNull())
                .map(Value::asString)
                .filter(text -> problems.attempt(() -> VersionConstraint.parse(text, range))
                        .isPresent())
                .map(text -> new Needs.Constraint(text, range));
    }

    private Optional<Value> present(Body body, String name, Type type) {
        return body.attribute(name).flatMap(attribute -> {
            Optional<Value> value = value(attribute, type);
            if (value.filter(Value::isNull).isPresent()) {
                problems.error(
                        "Invalid value for \"" + name + "\"",
                        "It must not be null. Leave it out instead.",
                        attribute.expression().range());
                return Optional.empty();
            }
            return value;
        });
    }
}
