package dev.slipway.configuration.evaluation;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.configuration.address.Address;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;

/** Counts something over all the blocks of a configuration, against a limit. */
final class Tally {
    private final long limit;
    private final String unit;
    private final Map<Address, Long> sizes = new HashMap<>();
    private long total;

    Tally(long limit, String unit) {
        this.limit = limit;
        this.unit = unit;
    }

    void reserve(Address block, BigDecimal size, String cause, SourceRange range) {
        if (size.compareTo(BigDecimal.valueOf(limit - total)) > 0) {
            throw DiagnosticException.error(
                    "Too many instances",
                    block + cause + " takes the stack past the limit of " + limit + " " + unit + ".",
                    range);
        }
        sizes.merge(block, size.longValue(), Long::sum);
        total += size.longValue();
    }

    /** Forgets a block that is expanded again, or that failed to expand. */
    void release(Address block) {
        total -= requireNonNullElse(sizes.remove(block), 0L);
    }
}
