package dev.slipway.executor.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.contracts.bundle.Blobs;
import dev.slipway.contracts.bundle.Bundle;
import dev.slipway.contracts.bundle.BundleWriter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;

/** Makes a run's files in memory. */
final class BundleBuilder implements Blobs {
    private final Map<String, byte[]> blobs = new ConcurrentHashMap<>();
    private final BundleWriter writer = new BundleWriter(this);

    static byte[] noise(int size) {
        byte[] bytes = new byte[size];
        new Random(size).nextBytes(bytes);
        return bytes;
    }

    BundleBuilder file(String path, String text) {
        return file(path, 0644, text.getBytes(UTF_8));
    }

    BundleBuilder file(String path, int mode, byte[] content) {
        try {
            writer.file(path, mode, new ByteArrayInputStream(content));
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    BundleBuilder directory(String path, int mode) {
        writer.directory(path, mode);
        return this;
    }

    BundleBuilder brokenLink(String path, String target) {
        writer.brokenLink(path, target);
        return this;
    }

    /** A new step of a run with these files. */
    RecordedStep step() {
        return new RecordedStep().withBundle(new Bundle(this, writer.finish()));
    }

    @Override
    public String put(byte[] content) {
        String id = Integer.toString(blobs.size());
        blobs.put(id, content);
        return id;
    }

    @Override
    public byte[] get(String id) {
        return blobs.get(id);
    }
}
