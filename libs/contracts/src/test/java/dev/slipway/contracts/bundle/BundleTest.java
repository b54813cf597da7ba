package dev.slipway.contracts.bundle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.crypto.Digests;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BundleTest {
    private final Map<String, byte[]> stored = new HashMap<>();
    private final Blobs blobs = new Blobs() {
        @Override
        public String put(byte[] content) {
            String id = HexFormat.of().formatHex(Digests.sha256(content));
            stored.put(id, content);
            return id;
        }

        @Override
        public byte[] get(String id) {
            return stored.get(id);
        }
    };

    @Test
    void filesComeBackWholeWhereverTheChunksEnd() throws IOException {
        Random random = new Random(1);
        Map<String, byte[]> files = new LinkedHashMap<>();
        BundleWriter writer = new BundleWriter(blobs);
        for (int size : new int[] {0, 1 << 20, 0, 1, (1 << 20) - 1, 2_500_000, 7}) {
            byte[] content = new byte[size];
            random.nextBytes(content);
            String path = "files/" + files.size();
            files.put(path, content);
            writer.file(path, 0644, new ByteArrayInputStream(content));
        }
        Bundle bundle = new Bundle(new CachedBlobs(blobs), writer.finish());

        files.forEach((path, content) ->
                assertThat(bundle.read(bundle.entry(path).orElseThrow())).isEqualTo(content));
    }

    @Test
    void aDirectoryHoldsNoneOfItsNamesakes() throws IOException {
        BundleWriter writer = new BundleWriter(blobs);
        for (String path : List.of("a/b/c", "a.txt", "a0", "ab/d")) {
            writer.file(path, 0644, InputStream.nullInputStream());
        }
        assertThat(new Bundle(blobs, writer.finish()).below("a"))
                .extracting(BundleEntry::path)
                .containsExactly("a/b", "a/b/c");
    }
}
