package dev.slipway.contracts.work;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Calls functions of a plugin. */
public record CallFunctions(Plugin plugin, List<Call> calls) implements PluginWork {
    /** The arguments are wholly known, have no marks, and have the parameters' types. The answer repeats the key. */
    public record Call(String key, String name, List<String> arguments) {}

    /**
     * A function's value, or else its error.
     *
     * @param argument the position, from 0, of the argument that the error is about
     */
    public record Answer(
            String key,
            @Nullable String value,
            @Nullable String error,
            @Nullable Integer argument) {}
}
