package dev.slipway.executor.logical;

import java.nio.ByteBuffer;

/** {@code null_resource}. */
final class NullResource implements LogicalType {
    @Override
    public String trigger() {
        return "triggers";
    }

    @Override
    public String id(byte[] entropy) {
        return Long.toString(ByteBuffer.wrap(entropy).getLong() >>> 1);
    }
}
