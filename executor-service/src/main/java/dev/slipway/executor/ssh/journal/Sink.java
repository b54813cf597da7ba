package dev.slipway.executor.ssh.journal;

/** Takes the bytes that a host sends between its answers. */
@FunctionalInterface
public interface Sink {
    void accept(byte[] bytes, int offset, int length) throws InterruptedException;
}
