package dev.slipway.contracts.messages;

/** On {@code changes}: the state service has committed something about this stack. The planner asks what. */
public record StackChanged(int version, String stack) implements Message {
    public static StackChanged of(String stack) {
        return new StackChanged(VERSION, stack);
    }
}
