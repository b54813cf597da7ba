package dev.slipway.executor.localfile;

import dev.slipway.hcl.value.Value;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** The attributes that every type of the provider computes from a file's content. */
final class Checksums {
    static final List<String> NAMES = List.of(
            "id",
            "content_md5",
            "content_sha1",
            "content_sha256",
            "content_base64sha256",
            "content_sha512",
            "content_base64sha512");

    private static final int READ_SIZE = 1 << 16;

    private Checksums() {}

    /** Copies the content, and returns the attributes of exactly what it copied. */
    static Map<String, Value> copy(InputStream content, OutputStream target) throws IOException {
        List<MessageDigest> digests = List.of(digest("MD5"), digest("SHA-1"), digest("SHA-256"), digest("SHA-512"));
        byte[] buffer = new byte[READ_SIZE];
        for (int count; (count = content.read(buffer)) >= 0; ) {
            target.write(buffer, 0, count);
            for (MessageDigest digest : digests) {
                digest.update(buffer, 0, count);
            }
        }
        List<byte[]> sums = digests.stream().map(MessageDigest::digest).toList();
        return Map.of(
                "id", hex(sums.get(1)),
                "content_md5", hex(sums.get(0)),
                "content_sha1", hex(sums.get(1)),
                "content_sha256", hex(sums.get(2)),
                "content_base64sha256", base64(sums.get(2)),
                "content_sha512", hex(sums.get(3)),
                "content_base64sha512", base64(sums.get(3)));
    }

    /** Reads the content to its end, and closes it. */
    static Map<String, Value> of(InputStream content) throws IOException {
        try (content) {
            return copy(content, OutputStream.nullOutputStream());
        }
    }

    private static Value hex(byte[] sum) {
        return Value.of(HexFormat.of().formatHex(sum));
    }

    private static Value base64(byte[] sum) {
        return Value.of(Base64.getEncoder().encodeToString(sum));
    }

    private static MessageDigest digest(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(algorithm + " is not available", e);
        }
    }
}
