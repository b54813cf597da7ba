package dev.slipway.contracts.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.contracts.bundle.Packing;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * Encrypts with AES-256-GCM. A sealed value is a format byte, a 12-byte nonce and the ciphertext, which is deflated
 * first if it is long and not packed already. The context is authenticated with it, so a value opens only in the place that it was made for.
 */
public final class Sealer {
    public static final int KEY_BYTES = 32;

    private static final byte PLAIN = 1;
    private static final byte DEFLATED = 2;
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BYTES = 16;
    private static final int HEADER_BYTES = 1 + NONCE_BYTES;
    private static final int DEFLATE_FROM = 2048;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final SecretKeySpec key;

    public Sealer(byte[] key) {
        if (key.length != KEY_BYTES) {
            throw new IllegalArgumentException("A key has " + KEY_BYTES + " bytes, not " + key.length);
        }
        this.key = new SecretKeySpec(key, "AES");
    }

    public static byte[] randomBytes(int count) {
        byte[] bytes = new byte[count];
        RANDOM.nextBytes(bytes);
        return bytes;
    }

    public byte[] seal(byte[] plain, String context) {
        boolean deflate = plain.length >= DEFLATE_FROM && Packing.isWorthwhile(plain, plain.length);
        byte[] body = deflate ? deflate(plain) : plain;
        byte[] header = randomBytes(HEADER_BYTES);
        header[0] = deflate ? DEFLATED : PLAIN;
        try {
            Cipher cipher = cipher(Cipher.ENCRYPT_MODE, header, context, body.length);
            byte[] sealed = Arrays.copyOf(header, HEADER_BYTES + body.length + TAG_BYTES);
            cipher.doFinal(body, 0, body.length, sealed, HEADER_BYTES);
            return sealed;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("AES-GCM is not available", e);
        }
    }

    /** Throws {@link BrokenSealException} if the key or the context is another, or the value was altered. */
    public byte[] open(byte[] sealed, String context) {
        if (sealed.length < HEADER_BYTES + TAG_BYTES) {
            throw new BrokenSealException(context);
        }
        try {
            byte[] body = cipher(Cipher.DECRYPT_MODE, sealed, context, sealed.length)
                    .doFinal(sealed, HEADER_BYTES, sealed.length - HEADER_BYTES);
            return sealed[0] == DEFLATED ? inflate(body) : body;
        } catch (GeneralSecurityException | IOException e) {
            throw new BrokenSealException(context);
        }
    }

    private Cipher cipher(int mode, byte[] header, String context, int bytes) throws GeneralSecurityException {
        Cipher cipher = Algorithms.aesGcm(bytes);
        cipher.init(mode, key, new GCMParameterSpec(TAG_BYTES * Byte.SIZE, header, 1, NONCE_BYTES));
        cipher.updateAAD(header, 0, 1);
        cipher.updateAAD(context.getBytes(UTF_8));
        return cipher;
    }

    private static byte[] deflate(byte[] plain) {
        Deflater deflater = new Deflater(Deflater.BEST_SPEED);
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(packed, deflater, 8192)) {
            out.write(plain);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            deflater.end();
        }
        return packed.toByteArray();
    }

    private static byte[] inflate(byte[] packed) throws IOException {
        try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(packed))) {
            return in.readAllBytes();
        }
    }
}
