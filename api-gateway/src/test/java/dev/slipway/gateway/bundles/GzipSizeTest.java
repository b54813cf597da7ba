package dev.slipway.gateway.bundles;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Random;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;
import org.junit.jupiter.api.Test;

class GzipSizeTest {
    @Test
    void everyKindOfBlockIsMeasuredExactly() throws IOException {
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            ByteArrayOutputStream file = new ByteArrayOutputStream();
            long size = 0;
            for (int member = 0; member <= round % 2; member++) {
                byte[] content = repetitive(random, random.nextInt(1 << random.nextInt(19)));
                file.writeBytes(gzip(content, random.nextInt(10)));
                size += content.length;
            }
            assertThat(measure(file.toByteArray(), 1L << 40))
                    .as("round %d", round)
                    .isEqualTo(size);
        }
    }

    @Test
    void aHeaderMayHaveANameAndAComment() throws IOException {
        GzipParameters header = new GzipParameters();
        header.setFileName("bundle.tar");
        header.setComment("nightly");
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (OutputStream out = new GzipCompressorOutputStream(file, header)) {
            out.write(new byte[5000]);
        }
        assertThat(measure(file.toByteArray(), 1L << 40)).isEqualTo(5000);
    }

    @Test
    void measuringStopsPastTheLimit() throws IOException {
        assertThat(measure(gzip(new byte[1 << 20], 6), 1000)).isBetween(1001L, 1258L);
    }

    @Test
    void damageOnlyEndsTheMeasuring() throws IOException {
        Random random = new Random(2);
        byte[] whole = gzip(repetitive(random, 5000), 6);
        for (int round = 0; round < 2000; round++) {
            byte[] damaged = Arrays.copyOf(whole, 1 + random.nextInt(whole.length));
            assertThat(measure(damaged, 1L << 40)).isBetween(0L, 5000L);
            damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
            assertThat(measure(damaged, 1L << 40)).isBetween(0L, 1032L * damaged.length);
        }
    }

    private static long measure(byte[] gzip, long enough) throws IOException {
        return GzipSize.atLeast(new ByteArrayInputStream(gzip), Long.MAX_VALUE, enough);
    }

    private static byte[] repetitive(Random random, int size) {
        byte[] content = new byte[size];
        int alphabet = 1 + random.nextInt(256);
        int next = 0;
        while (next < size) {
            content[next++] = (byte) random.nextInt(alphabet);
            int distance = 1 + random.nextInt(next);
            for (int left = random.nextInt(1 << random.nextInt(10)); left > 0 && next < size; left--, next++) {
                content[next] = content[next - distance];
            }
        }
        return content;
    }

    private static byte[] gzip(byte[] content, int level) throws IOException {
        GzipParameters parameters = new GzipParameters();
        parameters.setCompressionLevel(level);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (OutputStream out = new GzipCompressorOutputStream(file, parameters)) {
            out.write(content);
        }
        return file.toByteArray();
    }
}
