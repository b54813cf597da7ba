package dev.slipway.hcl.eval;

import dev.slipway.hcl.value.Limits;
import dev.slipway.hcl.value.Value;

/** Counts the parts of a collection as they are made, to stop at a limit before the memory is spent. */
final class Tally {
    private final Limits limits;
    private long nestedSize;
    private long textLength;

    Tally(Limits limits) {
        this.limits = limits;
    }

    Value add(Value part) {
        nestedSize += part.nestedSize() + 1;
        textLength += part.textLength();
        limits.checkTotals(nestedSize, textLength);
        return part;
    }
}
