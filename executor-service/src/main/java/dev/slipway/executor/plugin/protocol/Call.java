package dev.slipway.executor.plugin.protocol;

import dev.slipway.contracts.api.Problem;
import java.util.List;
import java.util.function.Function;

/** A request, and how its response is read. */
public record Call<T>(Rpc rpc, Message request, Function<Message, Reply<T>> reader) {
    /** The problems have paths, and no address. */
    public record Reply<T>(T value, List<Problem> problems) {
        public boolean failed() {
            return problems.stream().anyMatch(Diagnostics::isError);
        }
    }
}
