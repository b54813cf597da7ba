package dev.slipway.gateway.bundles;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slipway.contracts.bundle.Bundle;
import dev.slipway.contracts.bundle.BundleEntry;
import dev.slipway.gateway.MemoryBlobs;
import dev.slipway.gateway.http.SizeLimit;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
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
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BundlesTest {
    private final MemoryBlobs blobs = new MemoryBlobs();
    private final Bundles bundles = new Bundles(
            blobs,
            new SizeLimit("The bundle", 1000, "bytes", "bundle-size"),
            new SizeLimit("Unpacked, it", 20_000, "bytes", "unpacked-size"),
            new SizeLimit("The bundle", 20, "files", "bundle-files"));

    @Test
    void linksAreFollowedUnlessTheyLeadNowhere() throws IOException {
        Bundle bundle = store(archive(
                "./app/run.sh=hello",
                "app/same->run.sh",
                "current->app",
                "gone->missing",
                "noted~>/nix/store/gone",
                ".terraform/providers/null->/home/me/cache/null",
                "ping->pong",
                "pong->ping",
                "app/up->.."));

        assertThat(bundle.read(bundle.entry("current/same").orElseThrow()))
                .asString(UTF_8)
                .isEqualTo("hello");
        assertThat(List.of("gone", "noted", ".terraform/providers/null", "ping", "pong", "app/up"))
                .allMatch(path -> bundle.entry(path).orElseThrow().kind() == BundleEntry.Kind.BROKEN_LINK);
    }

    @ParameterizedTest
    @ValueSource(strings = {"../main.tf", "a/../../main.tf", "/main.tf", "", "a\0b"})
    void aPathOutsideIsRefused(String path) {
        assertThatThrownBy(() -> bundles.store(Map.of(path, ""))).hasMessageContaining("is not a path inside");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ../main.tf=x              | "../main.tf" is not a path inside
            a/../../main.tf=x         | is not a path inside
            /srv/main.tf=x            | "/srv/main.tf" is not a path inside
            out->../secret            | The link "out" leads to "../secret", outside
            a/out->../../secret       | The link "a/out" leads to
            absolute->/srv/secret     | The link "absolute" leads to "/srv/secret", outside
            hard=>../secret           | The link "hard" leads to
            noted~>/srv noted/file=x  | "noted" is both a link and a directory
            a/up->.. a/up/file=x      | "a/up" is both a link and a directory
            """)
    void anArchiveThatReachesOutsideIsRefusedWithNothingStored(String entries, String message) throws IOException {
        byte[] archive = archive(("large=" + "x".repeat(2 << 20) + " " + entries).split(" ", -1));
        assertThatThrownBy(() -> storeWithUsualLimits(archive)).hasMessageContaining(message);
        assertThat(blobs.count()).isZero();
    }

    @Test
    void manyFilesThatTogetherUnpackTooFarAreRefusedWithNothingStored() throws IOException {
        // The members of a gzip file unpack one after the other. This one is an entry without the archive's end.
        byte[] entry = Arrays.copyOf(tar("zeros=" + "\0".repeat(1 << 20)), 512 + (1 << 20));
        byte[] member = gzip(entry);
        ByteArrayOutputStream archive = new ByteArrayOutputStream();
        IntStream.range(0, 2049).forEach(copy -> archive.writeBytes(member));
        assertThatThrownBy(() -> storeWithUsualLimits(archive.toByteArray())).hasMessageContaining("unpacked-size");
        assertThat(blobs.count()).isZero();
    }

    @Test
    void longHeadersAreRefusedBeforeTheyFillTheMemory() throws IOException {
        ByteArrayOutputStream annotated = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(annotated)) {
            TarArchiveEntry entry = new TarArchiveEntry("main.tf");
            entry.addPaxHeader("comment", "x".repeat(1 << 20));
            tar.putArchiveEntry(entry);
            tar.closeArchiveEntry();
        }
        assertThatThrownBy(() -> storeWithUsualLimits(gzip(annotated.toByteArray())))
                .hasMessageContaining("headers are too long");
        assertThatThrownBy(() -> storeWithUsualLimits(archive("n".repeat(5000) + "=")))
                .hasMessageContaining("more than 4096 characters");
        assertThatThrownBy(() -> storeWithUsualLimits(archive(IntStream.range(0, 20)
                        .mapToObj(i -> i + "/d".repeat(2000) + "=")
                        .toArray(String[]::new))))
                .hasMessageContaining("characters in its paths");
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
        assertThatThrownBy(() -> store(archive("a=" + "x".repeat(8000), "b->a", "c=>a")))
                .hasMessageContaining("unpacked-size");
    }

    private Bundle store(byte[] archive) {
        return new Bundle(blobs, bundles.store(() -> new ByteArrayInputStream(archive), archive.length));
    }

    private void storeWithUsualLimits(byte[] archive) {
        new Bundles(
                        blobs,
                        new SizeLimit("The bundle", 512 << 20, "bytes", "bundle-size"),
                        new SizeLimit("Unpacked, it", 2L << 30, "bytes", "unpacked-size"),
                        new SizeLimit("The bundle", 50_000, "files", "bundle-files"))
                .store(() -> new ByteArrayInputStream(archive), archive.length);
    }

    private static byte[] archive(String... entries) throws IOException {
        return gzip(tar(entries));
    }

    private static byte[] gzip(byte[] content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(content);
        }
        return bytes.toByteArray();
    }

    /** Each entry is "path=content", or a link: "path->target", a hard one with "=>", one noted as broken with "~>". */
    private static byte[] tar(String... entries) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(bytes)) {
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
            for (String entry : entries) {
                boolean link = entry.contains(">");
                String[] sides = entry.split("[-=~]>|=", 2);
                byte[] content = link ? new byte[0] : sides[1].getBytes(UTF_8);
                byte kind = entry.contains("=>") ? TarConstants.LF_LINK : TarConstants.LF_SYMLINK;
                TarArchiveEntry header = new TarArchiveEntry(sides[0], link ? kind : TarConstants.LF_NORMAL, true);
                header.setLinkName(link ? sides[1] : "");
                header.setSize(content.length);
                if (entry.contains("~>")) {
                    header.addPaxHeader(BundleEntry.BROKEN_LINK_HEADER, "true");
                }
                tar.putArchiveEntry(header);
                tar.write(content);
                tar.closeArchiveEntry();
            }
        }
        return bytes.toByteArray();
    }
}
