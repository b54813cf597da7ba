package dev.slipway.configuration.evaluation;

import dev.slipway.configuration.blocks.Argument;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.provisioners.WrittenFiles;
import dev.slipway.hcl.eval.FileSource;
import dev.slipway.hcl.eval.Scope;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.syntax.Reference;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Evaluates the arguments of one node in one instance of its module, sharing among its subjects what can be shared. */
final class Context {
    private static final Set<String> OWN_ROOTS = Set.of("count", "each", "self");

    private final Expressions expressions;
    private final Scope roots;
    private final Subject whole;
    private final @Nullable Shared acrossModules;
    private @Nullable Shared acrossSubjects;
    private @Nullable Context afterLocalWork;

    /** The parts of a node's arguments that have been evaluated once for many. */
    static final class Shared {
        private final IdentityHashMap<Argument, Expression> hoisted = new IdentityHashMap<>();
        private final Predicate<Reference> sameForAll;
        private final Consumer<String> secrets;

        Shared(Predicate<Reference> sameForAll, Consumer<String> secrets) {
            this.sameForAll = sameForAll;
            this.secrets = secrets;
        }
    }

    /** @param whole the node itself in this instance of the module */
    Context(Expressions expressions, Scope roots, Subject whole, @Nullable Shared acrossModules) {
        this.expressions = expressions;
        this.roots = roots;
        this.whole = whole;
        this.acrossModules = acrossModules;
    }

    Subject whole() {
        return whole;
    }

    Expressions expressions() {
        return expressions;
    }

    /** This context for provisioners, which see the files that local work has written. It is made once. */
    Context afterLocalWork(UnaryOperator<FileSource> written) {
        if (afterLocalWork == null) {
            afterLocalWork = new Context(expressions.withFiles(written.apply(expressions.files())), roots, whole, null);
        }
        return afterLocalWork;
    }

    Optional<Value> root(String name) {
        return roots.resolve(name);
    }

    Value evaluate(Argument argument) {
        return evaluate(argument, whole);
    }

    Value evaluate(Argument argument, Subject subject) {
        Expression expression = argument.expression();
        if (acrossModules != null) {
            expression = hoist(acrossModules, argument, expression, subject);
        }
        if (subject.repeated() && !(expression instanceof Expression.Literal)) {
            if (acrossSubjects == null) {
                acrossSubjects = new Shared(reference -> true, whole.secrets());
            }
            expression = hoist(acrossSubjects, argument, expression, subject);
        }
        Map<String, Value> own = subject.symbols();
        return expressions.evaluate(
                expression, name -> Optional.ofNullable(own.get(name)).or(() -> roots.resolve(name)), subject);
    }

    /** The argument's final value in the given type; or unknown, with the mistake collected. */
    Value settle(Argument argument, Type type, Subject subject, Problems problems) {
        try {
            return problems.attempt(() -> expressions.settle(argument, evaluate(argument, subject), type))
                    .orElseGet(() -> Value.unknown(type));
        } catch (WrittenFiles.NotKnownYetException e) {
            return Value.unknown(type);
        }
    }

    private Expression hoist(Shared shared, Argument argument, Expression expression, Subject subject) {
        return shared.hoisted.computeIfAbsent(
                argument,
                key -> new Hoisting(
                                reference -> !OWN_ROOTS.contains(reference.root())
                                        && !subject.symbols().containsKey(reference.root())
                                        && shared.sameForAll.test(reference),
                                part -> expressions.evaluateShared(part, roots, shared.secrets))
                        .apply(expression));
    }
}
