package dev.slipway.gateway.submission;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slipway.contracts.bundle.Blobs;
import dev.slipway.contracts.bundle.Bundle;
import dev.slipway.contracts.bundle.BundleEntry;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BundlesTest {
    private final List<byte[]> stored = new ArrayList<>();
    private final Blobs blobs = new Blobs() {
        @Override
        public String put(byte[] content) {
            stored.add(content);
            return Integer.toString(stored.size() - 1);
        }

        @Override
        public byte[] get(String id) {
            return stored.get(Integer.parseInt(id));
        }
    };
    private final Bundles bundles = new Bundles(
            blobs,
            new SizeLimit("The bundle", 1000, "bytes", "bundle-size"),
            new SizeLimit("Unpacked, it", 20_000, "bytes", "unpacked-size"),
            new SizeLimit("The bundle", 20, "files", "bundle-files"));

    @Test
    void linksInsideAreFollowedAndOthersLeadNowhere() throws IOException {
        Bundle bundle = store(archive(
                "./app/run.sh=hello",
                "app/same->run.sh",
                "current->app",
                "out->../secret",
                "absolute->/etc/passwd",
                "ping->pong",
                "pong->ping",
                "app/up->.."));

        assertThat(bundle.read(bundle.entry("current/same").orElseThrow()))
                .asString(UTF_8)
                .isEqualTo("hello");
        assertThat(List.of("out", "absolute", "ping", "pong", "app/up"))
                .allMatch(path -> bundle.entry(path).orElseThrow().kind() == BundleEntry.Kind.BROKEN_LINK);
    }

    @ParameterizedTest
    @ValueSource(strings = {"../main.tf", "a/../../main.tf", "/main.tf", "", "a\0b"})
    void aPathOutsideIsRefused(String path) {
        assertThatThrownBy(() -> bundles.store(Map.of(path, ""))).hasMessageContaining("is not a path inside");
    }

    @Test
    void aPathCannotBeAFileAndADirectory() {
        assertThatThrownBy(() -> bundles.store(Map.of("a", "", "a/b", "")))
                .hasMessage("\"a\" is both a file and a directory.");
    }

    @Test
    void anArchiveThatIsCutAnywhereIsRefused() throws IOException {
        byte[] whole = archive("main.tf=one", "other.tf=two");
        for (int length = 0; length < whole.length; length++) {
            byte[] cut = Arrays.copyOf(whole, length);
            assertThatThrownBy(() -> store(cut), "cut at %d", length).hasMessageContaining("not a whole tar.gz");
        }
    }

    @Test
    void eachLimitIsRefusedByName() {
        assertThatThrownBy(() -> store(new byte[1001]))
                .hasMessage("The bundle has more than 1000 bytes, the limit slipway.limits.bundle-size.");
        assertThatThrownBy(() -> store(archive("a=" + "x".repeat(15_000), "b=" + "x".repeat(15_000))))
                .hasMessageContaining("unpacked-size");
        assertThatThrownBy(() -> store(
                        archive(IntStream.range(0, 21).mapToObj(i -> i + "=").toArray(String[]::new))))
                .hasMessageContaining("bundle-files");
    }

    @Test
    void linksCannotMultiplyPastTheLimit() {
        assertThatThrownBy(() -> store(archive("a/1=", "a/2=", "b/1->../a", "b/2->../a", "c/1->../b", "c/2->../b")))
                .hasMessageContaining("bundle-files");
    }

    private Bundle store(byte[] archive) {
        return new Bundle(blobs, bundles.store(new ByteArrayInputStream(archive), archive.length));
    }

    /** Each entry is "path=content" or "path->target". */
    private static byte[] archive(String... entries) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(new GZIPOutputStream(bytes))) {
            for (String entry : entries) {
                boolean link = entry.contains("->");
                String[] sides = entry.split("=|->", 2);
                byte[] content = link ? new byte[0] : sides[1].getBytes(UTF_8);
                TarArchiveEntry header =
                        new TarArchiveEntry(sides[0], link ? TarConstants.LF_SYMLINK : TarConstants.LF_NORMAL);
                header.setLinkName(link ? sides[1] : "");
                header.setSize(content.length);
                tar.putArchiveEntry(header);
                tar.write(content);
                tar.closeArchiveEntry();
            }
        }
        return bytes.toByteArray();
    }
}
