package dev.slipway.gateway;

import dev.slipway.contracts.bundle.Blobs;
import java.util.ArrayList;
import java.util.List;

/** Blobs in a list. */
public final class MemoryBlobs implements Blobs {
    private final List<byte[]> stored = new ArrayList<>();

    @Override
    public String put(byte[] content) {
        stored.add(content);
        return Integer.toString(stored.size() - 1);
    }

    @Override
    public byte[] get(String id) {
        return stored.get(Integer.parseInt(id));
    }

    public int count() {
        return stored.size();
    }
}
