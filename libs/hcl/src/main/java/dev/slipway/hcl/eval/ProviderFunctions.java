package dev.slipway.hcl.eval;

import dev.slipway.hcl.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The functions whose names begin with {@code provider::}. */
@FunctionalInterface
public interface ProviderFunctions {
    ProviderFunctions NONE = name -> Optional.empty();

    /** The function checks its own arguments, keeps their marks, and fails with a {@link FunctionException}. */
    Optional<Function<List<Value>, Value>> find(String name);
}
