package dev.slipway.contracts.crypto;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.Provider;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import org.conscrypt.Conscrypt;

/**
 * The same algorithms from the JDK for little data, and from BoringSSL for much.
 *
 * <p>The JDK uses the processor's AES and SHA instructions only in code that its second compiler has compiled. The
 * local server does without that compiler, and elsewhere it takes thousands of calls.
 */
public final class Algorithms {
    /** Below this many bytes at a time, loading the native library would not pay. */
    private static final int BULK = 1 << 14;

    /** Nor would it before the JDK has encrypted this many in small pieces. */
    private static final long PATIENCE = 1 << 18;

    private static final String AES_GCM = "AES/GCM/NoPadding";
    private static final String HMAC = "HmacSHA256";
    private static final String SHA = "SHA-256";

    private static final AtomicLong ENCRYPTED = new AtomicLong();

    private static volatile boolean loaded;

    private Algorithms() {}

    /** Once it is loaded, BoringSSL's AES is several times as fast at any size. */
    public static boolean isWorthBoringSsl(int bytes) {
        return loaded || bytes >= BULK || ENCRYPTED.addAndGet(bytes) > PATIENCE;
    }

    public static Cipher aesGcm(int bytes) throws GeneralSecurityException {
        Optional<Provider> faster = isWorthBoringSsl(bytes) ? Native.PROVIDER : Optional.empty();
        return faster.isPresent() ? Cipher.getInstance(AES_GCM, faster.get()) : Cipher.getInstance(AES_GCM);
    }

    static Mac hmacSha256(int bytes) throws GeneralSecurityException {
        Optional<Provider> faster = providerFor(bytes);
        return faster.isPresent() ? Mac.getInstance(HMAC, faster.get()) : Mac.getInstance(HMAC);
    }

    /** Only where the library is loaded anyway: the CLI hashes too, and for it the loading would not pay. */
    static MessageDigest sha256(int bytes) throws NoSuchAlgorithmException {
        Optional<Provider> faster = loaded ? providerFor(bytes) : Optional.empty();
        return faster.isPresent() ? MessageDigest.getInstance(SHA, faster.get()) : MessageDigest.getInstance(SHA);
    }

    private static Optional<Provider> providerFor(int bytes) {
        return bytes < BULK ? Optional.empty() : Native.PROVIDER;
    }

    private static final class Native {
        static final Optional<Provider> PROVIDER = load();

        private static Optional<Provider> load() {
            try {
                Provider provider = Conscrypt.newProvider();
                // Some JDKs refuse a provider only when it is used.
                Cipher.getInstance(AES_GCM, provider);
                loaded = true;
                return Optional.of(provider);
            } catch (GeneralSecurityException | SecurityException | LinkageError e) {
                System.getLogger(Algorithms.class.getName())
                        .log(System.Logger.Level.WARNING, "BoringSSL did not load, so large uploads are slower: " + e);
                return Optional.empty();
            }
        }
    }
}
