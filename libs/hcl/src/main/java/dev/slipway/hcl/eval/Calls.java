package dev.slipway.hcl.eval;

import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.Suggestions;
import dev.slipway.hcl.function.Builtin;
import dev.slipway.hcl.function.CallContext;
import dev.slipway.hcl.function.FunctionException;
import dev.slipway.hcl.function.Functions;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.value.ConversionException;
import dev.slipway.hcl.value.Conversions;
import dev.slipway.hcl.value.Steps;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Types;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Evaluates function calls. {@code try}, {@code can} and {@code convert} live here, since they take expressions. */
final class Calls {
    private static final String PROVIDER_PREFIX = "provider::";
    private static final String CORE_PREFIX = "core::";
    private static final Set<String> SPECIAL_FORMS = Set.of("try", "can", "convert");

    private final Evaluation evaluation;
    private final CallContext context;

    Calls(Evaluation evaluation, CallContext context) {
        this.evaluation = evaluation;
        this.context = context;
    }

    static Set<String> names() {
        Set<String> names = new TreeSet<>(Functions.names());
        names.addAll(SPECIAL_FORMS);
        return names;
    }

    static boolean exists(Expression.Call call) {
        return SPECIAL_FORMS.contains(plainName(call)) || Functions.names().contains(plainName(call));
    }

    /** Whether {@code outer} is a {@code try} or a {@code can} with {@code inner} somewhere in its arguments. */
    static boolean guards(Expression.Call outer, Expression.Call inner) {
        return (plainName(outer).equals("try") || plainName(outer).equals("can"))
                && outer.range().start().offset() <= inner.range().start().offset()
                && inner.range().end().offset() <= outer.range().end().offset();
    }

    static Diagnostic unknownFunction(Expression.Call call) {
        String hint = switch (call.name()) {
            case "list" -> " Write tolist([a, b]) in place of list(a, b).";
            case "type" -> " Only the console has it, and only around a whole line.";
            case "map" -> " Write tomap({ a = b }) in place of map(\"a\", b).";
            default ->
                call.name().startsWith(PROVIDER_PREFIX)
                        ? " A provider's function can be called only in a run, from a configuration file."
                        : Suggestions.didYouMean(plainName(call), names());
        };
        return Diagnostic.error(
                "Call to unknown function",
                "There is no function named \"" + call.name() + "\"." + hint,
                call.nameRange());
    }

    private static String plainName(Expression.Call call) {
        return call.name().startsWith(CORE_PREFIX) ? call.name().substring(CORE_PREFIX.length()) : call.name();
    }

    Value evaluate(Expression.Call call, Scope scope) {
        return switch (plainName(call)) {
            case "try" -> expanding(call, scope, expanded -> firstSuccess(expanded, scope));
            case "can" -> expanding(call, scope, expanded -> can(expanded, scope));
            case "convert" -> convert(call, scope);
            default ->
                call.name().startsWith(PROVIDER_PREFIX)
                        ? expanding(call, scope, expanded -> provided(expanded, scope))
                        : builtin(call, scope);
        };
    }

    private Value provided(Expression.Call call, Scope scope) {
        Function<List<Value>, Value> function = evaluation
                .providerFunctions()
                .find(call.name())
                .orElseThrow(() -> new DiagnosticException(unknownFunction(call)));
        List<Value> arguments = call.arguments().stream()
                .map(argument -> evaluation.evaluate(argument, scope))
                .toList();
        arguments.forEach(evaluation::spendOnReading);
        try {
            return evaluation.made(function.apply(arguments));
        } catch (FunctionException e) {
            throw failure(call, e);
        }
    }

    private Value builtin(Expression.Call call, Scope scope) {
        Builtin function =
                Functions.find(plainName(call)).orElseThrow(() -> new DiagnosticException(unknownFunction(call)));
        Secrecy secrecy = evaluation.secrecy();
        long readsBefore = secrecy.reads();
        List<Value> arguments = new ArrayList<>();
        for (Expression argument : call.arguments()) {
            arguments.add(evaluation.evaluate(argument, scope));
        }
        if (call.expandLast()) {
            Value expanded = expandable(call, arguments.removeLast());
            if (!expanded.isKnown()) {
                return Value.unknown()
                        .markSensitiveIf(
                                expanded.isSensitive() || arguments.stream().anyMatch(Value::containsSensitive));
            }
            expanded.elements().forEach(element -> arguments.add(element.markSensitiveIf(expanded.isSensitive())));
        }
        checkCount(call, arguments.size(), function.minimumArguments(), function.maximumArguments());
        boolean fromSecretLoop = secrecy.reads() != readsBefore;
        if (!function.tracksMarks()) {
            arguments.forEach(argument -> secrecy.observeParts(argument, fromSecretLoop));
        }
        if (!function.selects()) {
            arguments.forEach(evaluation::spendOnReading);
        }
        try {
            evaluation.spend(function.stepsPerCall());
            Value result = function.call(arguments, context, fromSecretLoop);
            if (function.selects()) {
                return evaluation.limits().check(result);
            }
            evaluation.made(result);
            evaluation.spend(result.nestedSize() + Steps.reading(result));
            return result;
        } catch (FunctionException e) {
            throw failure(call, e);
        }
    }

    private static Value expandable(Expression.Call call, Value last) {
        if (last.isNull() || !(Types.isSequence(last.type()) || Types.isDynamic(last.type()))) {
            throw DiagnosticException.error(
                    "Invalid expanding argument value",
                    "The argument before \"...\" must be a list, set or tuple.",
                    call.arguments().getLast().range());
        }
        return last;
    }

    /** Evaluates a call that takes expressions, with the elements before a final "..." as literals among them. */
    private Value expanding(Expression.Call call, Scope scope, Function<Expression.Call, Value> form) {
        if (!call.expandLast()) {
            return form.apply(call);
        }
        List<Expression> arguments = new ArrayList<>(call.arguments());
        Expression last = arguments.removeLast();
        Value list = expandable(call, evaluation.evaluate(last, scope));
        if (!list.isKnown()) {
            return Value.unknown().markSensitiveIf(list.isSensitive());
        }
        for (int i = 0; i < list.elements().size(); i++) {
            arguments.add(new Expression.Literal(list.element(i), last.range()));
        }
        return form.apply(new Expression.Call(call.name(), arguments, false, call.range(), call.nameRange()));
    }

    private static DiagnosticException failure(Expression.Call call, FunctionException cause) {
        String reason = String.valueOf(cause.getMessage());
        String sentence = reason.endsWith("?") ? reason : reason + ".";
        if (cause.argument().isEmpty()) {
            return DiagnosticException.error(
                    "Error in function call", "Call to \"" + call.name() + "\" failed: " + sentence, call.range());
        }
        int index = cause.argument().getAsInt();
        return DiagnosticException.error(
                "Invalid function argument",
                "Invalid value for argument " + (index + 1) + " of \"" + call.name() + "\": " + sentence,
                call.arguments()
                        .get(Math.min(index, call.arguments().size() - 1))
                        .range());
    }

    private static void checkCount(Expression.Call call, int given, int minimum, int maximum) {
        if (given >= minimum && given <= maximum) {
            return;
        }
        int bound = given < minimum ? minimum : maximum;
        String qualifier = minimum == maximum ? "" : given < minimum ? "at least " : "at most ";
        throw DiagnosticException.error(
                given < minimum ? "Not enough function arguments" : "Too many function arguments",
                "\"" + call.name() + "\" takes " + qualifier + bound + (bound == 1 ? " argument" : " arguments")
                        + ", but was given " + given + ".",
                call.range());
    }

    private static void checkSpecialForm(Expression.Call call, int minimum, int maximum) {
        if (call.expandLast()) {
            throw DiagnosticException.error(
                    "Invalid expanding argument value",
                    "The arguments of \"" + call.name() + "\" must be written out, without \"...\".",
                    call.range());
        }
        checkCount(call, call.arguments().size(), minimum, maximum);
    }

    private Value firstSuccess(Expression.Call call, Scope scope) {
        checkSpecialForm(call, 1, Integer.MAX_VALUE);
        List<Diagnostic> errors = new ArrayList<>();
        for (Expression argument : call.arguments()) {
            Attempt attempt = evaluation.attempt(argument, scope);
            Value value = attempt.value();
            if (!attempt.failed()) {
                // What is unknown now may fail once it is known, and then another argument would be chosen.
                return value.isWhollyKnown() ? value : Value.unknown().markSensitiveIf(value.containsSensitive());
            }
            errors.addAll(attempt.errors());
        }
        throw DiagnosticException.error(
                "Error in function call",
                "No argument of \"try\" succeeded:"
                        + errors.stream().map(error -> "\n- " + error).collect(Collectors.joining()),
                call.range());
    }

    private Value can(Expression.Call call, Scope scope) {
        checkSpecialForm(call, 1, 1);
        Attempt attempt = evaluation.attempt(call.arguments().getFirst(), scope);
        return attempt.failed() || attempt.value().isWhollyKnown()
                ? Value.of(!attempt.failed())
                : Value.unknown(Type.BOOL);
    }

    private Value convert(Expression.Call call, Scope scope) {
        checkSpecialForm(call, 2, 2);
        Type type = TypeExpressions.parse(call.arguments().getLast());
        try {
            return Conversions.convert(evaluation.evaluate(call.arguments().getFirst(), scope), type);
        } catch (ConversionException e) {
            throw failure(call, new FunctionException(0, String.valueOf(e.getMessage())));
        }
    }
}
