package dev.slipway.executor.aws.lab;

import java.util.function.UnaryOperator;

/** What the proxy answers. */
public record Reply(int status, String body) {
    /** The connection is closed with no answer. */
    public static final Reply LOST = new Reply(0, "");

    public Reply edited(UnaryOperator<String> edit) {
        return new Reply(status, edit.apply(body));
    }
}
