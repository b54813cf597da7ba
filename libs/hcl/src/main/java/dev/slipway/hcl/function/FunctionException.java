package dev.slipway.hcl.function;

import java.util.OptionalInt;

/** A call cannot succeed. The message is a phrase, without a capital or a full stop, and quotes nothing sensitive. */
public final class FunctionException extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final int WHOLE_CALL = -1;

    private final int argument;

    public FunctionException(String reason) {
        this(WHOLE_CALL, reason);
    }

    public FunctionException(int argument, String reason) {
        super(reason, null, false, false);
        this.argument = argument;
    }

    /** The position of the argument at fault, from 0, if it is one argument's fault. */
    public OptionalInt argument() {
        return argument == WHOLE_CALL ? OptionalInt.empty() : OptionalInt.of(argument);
    }
}
