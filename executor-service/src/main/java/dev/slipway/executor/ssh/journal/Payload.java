package dev.slipway.executor.ssh.journal;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.function.Supplier;

/** Bytes to send to a host. They can be read again, for another try. */
public record Payload(long size, Supplier<InputStream> content) {
    public static Payload of(byte[] bytes) {
        return new Payload(bytes.length, () -> new ByteArrayInputStream(bytes));
    }
}
