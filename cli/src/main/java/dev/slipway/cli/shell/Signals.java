package dev.slipway.cli.shell;

/** The signals that a process receives. */
public interface Signals {
    /** Closing it puts the earlier handler back. */
    interface Subscription extends AutoCloseable {
        @Override
        void close();
    }

    /** Runs {@code handler} on another thread for each signal of a name such as {@code INT}. */
    Subscription subscribe(String name, Runnable handler);
}
