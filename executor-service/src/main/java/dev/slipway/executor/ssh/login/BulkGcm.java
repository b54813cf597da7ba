package dev.slipway.executor.ssh.login;

import dev.slipway.contracts.crypto.Algorithms;
import javax.crypto.Cipher;
import org.apache.sshd.common.NamedFactory;
import org.apache.sshd.common.cipher.BaseGCMCipher;
import org.apache.sshd.common.cipher.BuiltinCiphers;
import org.jspecify.annotations.Nullable;

/** The library's AES-GCM, which changes to the faster of the {@link Algorithms} as soon as that pays. */
final class BulkGcm extends BaseGCMCipher {
    private @Nullable Cipher faster;

    private BulkGcm(BuiltinCiphers kind) {
        super(
                kind.getIVSize(),
                kind.getAuthenticationTagSize(),
                kind.getKdfSize(),
                kind.getAlgorithm(),
                kind.getKeySize(),
                kind.getTransformation(),
                kind.getCipherBlockSize());
    }

    /** Any other cipher is returned as it is. */
    static NamedFactory<org.apache.sshd.common.cipher.Cipher> replacing(
            NamedFactory<org.apache.sshd.common.cipher.Cipher> factory) {
        return factory instanceof BuiltinCiphers kind && kind.getName().contains("-gcm@") ? new Factory(kind) : factory;
    }

    @Override
    protected Cipher getCipherInstance() {
        return faster == null ? super.getCipherInstance() : faster;
    }

    /** Each packet initialises the cipher afresh, so another may take over between two. */
    @Override
    public void update(byte[] packet, int offset, int length) throws Exception {
        super.update(packet, offset, length);
        if (faster == null && Algorithms.isWorthBoringSsl(length)) {
            faster = Algorithms.aesGcm(length);
        }
    }

    private record Factory(BuiltinCiphers kind) implements NamedFactory<org.apache.sshd.common.cipher.Cipher> {
        @Override
        public String getName() {
            return kind.getName();
        }

        @Override
        public BulkGcm create() {
            return new BulkGcm(kind);
        }
    }
}
