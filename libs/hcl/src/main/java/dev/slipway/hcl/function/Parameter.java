package dev.slipway.hcl.function;

import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;

/** What a function accepts in one position. By default that is a wholly known value which is not null. */
record Parameter(Type type, boolean allowsNull, Unknowns unknowns) {
    static final Parameter STRING = of(Type.STRING);
    static final Parameter NUMBER = of(Type.NUMBER);
    static final Parameter ANY = of(Type.DYNAMIC);
    static final Parameter STRINGS = of(Type.list(Type.STRING));
    static final Parameter LIST = of(Type.list(Type.DYNAMIC));

    /** Which unknowns the function itself deals with. Any other makes the result unknown without a call. */
    enum Unknowns {
        NONE,
        NESTED,
        ALL
    }

    static Parameter of(Type type) {
        return new Parameter(type, false, Unknowns.NONE);
    }

    Parameter orNull() {
        return new Parameter(type, true, unknowns);
    }

    Parameter partlyKnown() {
        return new Parameter(type, allowsNull, Unknowns.NESTED);
    }

    Parameter orUnknown() {
        return new Parameter(type, allowsNull, Unknowns.ALL);
    }

    boolean isKnownEnough(Value value) {
        return switch (unknowns) {
            case NONE -> value.isWhollyKnown();
            case NESTED -> value.isKnown();
            case ALL -> true;
        };
    }
}
