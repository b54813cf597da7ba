package dev.slipway.hcl.function;

import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.value.ConversionException;
import dev.slipway.hcl.value.Conversions;
import dev.slipway.hcl.value.LimitException;
import dev.slipway.hcl.value.Steps;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * A function and its signature. It converts the arguments, and deals with nulls, unknowns and sensitive marks, so that
 * most bodies see only plain values.
 */
public final class Builtin {
    /** How a function's result relates to its arguments. */
    private enum Mode {
        /** The body sees no marks, and any mark in the arguments makes the whole result sensitive. */
        PLAIN,
        /** The body sees the marks and places them itself. */
        TRACKS_MARKS,
        /** As before, and the result is a part of an argument, so the call does next to no work. */
        SELECTS
    }

    private final Function<Arguments, Value> estimate;
    private final Function<Arguments, Value> body;
    private final List<Parameter> parameters;
    private final int minimum;
    private final int maximum;
    private final Mode mode;
    private final int steps;

    private Builtin(
            Function<Arguments, Value> estimate,
            Function<Arguments, Value> body,
            List<Parameter> parameters,
            int minimum,
            int maximum,
            Mode mode,
            int steps) {
        this.estimate = estimate;
        this.body = body;
        this.parameters = parameters;
        this.minimum = minimum;
        this.maximum = maximum;
        this.mode = mode;
        this.steps = steps;
    }

    /** While the arguments are unknown, the result is an unknown of {@code resultType} that is not null. */
    static Builtin of(Type resultType, Function<Arguments, Value> body, Parameter... parameters) {
        return new Builtin(
                arguments -> Value.unknownNotNull(resultType),
                body,
                List.of(parameters),
                parameters.length,
                parameters.length,
                Mode.PLAIN,
                Steps.CALL);
    }

    /** A function from one string to another. */
    static Builtin ofString(UnaryOperator<String> body) {
        return of(Type.STRING, arguments -> Value.of(body.apply(arguments.string(0))), Parameter.STRING);
    }

    /** Lets the last parameter repeat, with {@code least} to {@code most} arguments in all. */
    Builtin taking(int least, int most) {
        return new Builtin(estimate, body, parameters, least, most, mode, steps);
    }

    Builtin takingAtLeast(int least) {
        return taking(least, Integer.MAX_VALUE);
    }

    /** Replaces what stands for the result while the arguments are not known well enough for a call. */
    Builtin estimating(Function<Arguments, Value> newEstimate) {
        return new Builtin(newEstimate, body, parameters, minimum, maximum, mode, steps);
    }

    /** For a function whose result may be anything, even null. */
    Builtin unforeseeable() {
        return estimating(arguments -> Value.unknown());
    }

    Builtin trackingMarks() {
        return new Builtin(estimate, body, parameters, minimum, maximum, Mode.TRACKS_MARKS, steps);
    }

    Builtin selecting() {
        return new Builtin(estimate, body, parameters, minimum, maximum, Mode.SELECTS, steps);
    }

    /** For a function that sets up a digest, a parser or the like. */
    Builtin costly() {
        return new Builtin(estimate, body, parameters, minimum, maximum, mode, Steps.CALL + Steps.SETUP);
    }

    /** What a call counts against the limit on steps, whatever its arguments. */
    public int stepsPerCall() {
        return steps;
    }

    public int minimumArguments() {
        return minimum;
    }

    public int maximumArguments() {
        return maximum;
    }

    /** Whether sensitive parts of the arguments stay separate, marked values in the result. */
    public boolean tracksMarks() {
        return mode != Mode.PLAIN;
    }

    /** Whether the function only picks out something that exists already. */
    public boolean selects() {
        return mode == Mode.SELECTS;
    }

    /**
     * Calls the function with an allowed number of arguments. With {@code secret}, errors treat even unmarked arguments
     * as sensitive.
     *
     * @throws FunctionException if the arguments do not suit it
     */
    public Value call(List<Value> given, CallContext context, boolean secret) {
        List<Value> values = new ArrayList<>(given.size());
        boolean known = true;
        boolean sensitive = false;
        for (Value argument : given) {
            Parameter parameter = parameters.get(Math.min(values.size(), parameters.size() - 1));
            Value value = convert(argument, parameter, values.size());
            known &= parameter.isKnownEnough(value);
            sensitive |= value.containsSensitive();
            values.add(tracksMarks() ? value : value.unmarkDeep());
        }
        Arguments arguments = new Arguments(values, context, secret || sensitive);
        try {
            return known
                    ? body.apply(arguments).markSensitiveIf(sensitive && !tracksMarks())
                    : estimate.apply(arguments).markSensitiveIf(tracksMarks() ? arguments.anyMarked() : sensitive);
        } catch (ConversionException e) {
            throw new FunctionException(e.reason());
        } catch (ArithmeticException e) {
            throw new FunctionException(String.valueOf(e.getMessage()));
        } catch (StackOverflowError e) {
            // RE2/J recurses once for each optional part of a pattern, and has no limit of its own.
            throw new LimitException(Diagnostic.error(
                    "Limit exceeded",
                    "This call is too complex. Does a regular expression have thousands of optional parts?"));
        }
    }

    private static Value convert(Value argument, Parameter parameter, int position) {
        if (argument.isNull() && !parameter.allowsNull()) {
            throw new FunctionException(position, "it must not be null");
        }
        try {
            return Conversions.convert(Estimates.opened(argument), parameter.type());
        } catch (ConversionException e) {
            throw new FunctionException(position, String.valueOf(e.getMessage()));
        }
    }
}
