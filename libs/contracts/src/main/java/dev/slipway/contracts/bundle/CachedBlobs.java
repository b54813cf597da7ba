package dev.slipway.contracts.bundle;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps the most recently used blobs in memory, so that a hundred hosts share one download. */
public final class CachedBlobs implements Blobs {
    private static final long CAPACITY = 32L << 20;

    private final Blobs origin;
    private final Map<String, byte[]> recent = new LinkedHashMap<>(16, 0.75f, true);
    private long size;

    public CachedBlobs(Blobs origin) {
        this.origin = origin;
    }

    @Override
    public String put(byte[] content) {
        String id = origin.put(content);
        keep(id, content);
        return id;
    }

    @Override
    public byte[] get(String id) {
        byte[] content = find(id);
        if (content == null) {
            content = origin.get(id);
            keep(id, content);
        }
        return content;
    }

    private synchronized byte @Nullable [] find(String id) {
        return recent.get(id);
    }

    private synchronized void keep(String id, byte[] content) {
        if (recent.put(id, content) == null) {
            size += content.length;
        }
        Iterator<byte[]> oldest = recent.values().iterator();
        while (size > CAPACITY) {
            size -= oldest.next().length;
            oldest.remove();
        }
    }
}
