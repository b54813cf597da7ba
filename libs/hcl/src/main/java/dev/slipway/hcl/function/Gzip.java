package dev.slipway.hcl.function;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/** Writes gzip with the header and the closing blocks that Terraform writes. */
final class Gzip {
    private static final String HEADER = "1f8b08000000000000ff";
    private static final String FINAL_EMPTY_BLOCK = "010000ffff";

    private Gzip() {}

    static byte[] compress(byte[] content) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.writeBytes(HexFormat.of().parseHex(HEADER));
        Deflater deflater = new Deflater(Deflater.DEFAULT_COMPRESSION, true);
        try {
            deflater.setInput(content);
            byte[] buffer = new byte[8192];
            int written;
            do {
                written = deflater.deflate(buffer, 0, buffer.length, Deflater.SYNC_FLUSH);
                out.write(buffer, 0, written);
            } while (written == buffer.length);
        } finally {
            deflater.end();
        }
        out.writeBytes(HexFormat.of().parseHex(FINAL_EMPTY_BLOCK));
        CRC32 checksum = new CRC32();
        checksum.update(content);
        out.writeBytes(ByteBuffer.allocate(8)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt((int) checksum.getValue())
                .putInt(content.length)
                .array());
        return out.toByteArray();
    }
}
