package dev.slipway.executor.ssh.journal;

/**
 * How to start a program on a host that answers the requests of {@link Journal} and {@link Staging}. Everything above
 * those requests is the same for every kind of host.
 */
public interface Dialect {
    /** What the user's login shell is asked to run. */
    String command();

    /** The program's first input: its code, and the token that marks its answers. */
    byte[] opening(String token);
}
