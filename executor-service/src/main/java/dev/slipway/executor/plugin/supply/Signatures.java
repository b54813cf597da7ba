package dev.slipway.executor.plugin.supply;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.PGPPublicKey;
import org.bouncycastle.openpgp.PGPSignature;
import org.bouncycastle.openpgp.PGPSignatureList;
import org.bouncycastle.openpgp.PGPUtil;
import org.bouncycastle.openpgp.bc.BcPGPObjectFactory;
import org.bouncycastle.openpgp.bc.BcPGPPublicKeyRingCollection;
import org.bouncycastle.openpgp.operator.bc.BcPGPContentVerifierBuilderProvider;

/** Detached OpenPGP signatures. A key that has expired still counts, since old releases are not signed again. */
final class Signatures {
    private Signatures() {}

    static boolean isSignedByAny(byte[] document, byte[] signature, List<String> armouredKeys) {
        return armouredKeys.stream().anyMatch(key -> isSignedBy(document, signature, key));
    }

    private static boolean isSignedBy(byte[] document, byte[] signature, String armouredKey) {
        try {
            BcPGPPublicKeyRingCollection keys = new BcPGPPublicKeyRingCollection(decoded(armouredKey.getBytes(UTF_8)));
            if (!(new BcPGPObjectFactory(decoded(signature)).nextObject() instanceof PGPSignatureList signatures)) {
                return false;
            }
            for (PGPSignature each : signatures) {
                PGPPublicKey key = keys.getPublicKey(each.getKeyID());
                int kind = each.getSignatureType();
                if (key != null
                        && (kind == PGPSignature.BINARY_DOCUMENT || kind == PGPSignature.CANONICAL_TEXT_DOCUMENT)) {
                    each.init(new BcPGPContentVerifierBuilderProvider(), key);
                    each.update(document);
                    if (each.verify()) {
                        return true;
                    }
                }
            }
            return false;
        } catch (IOException | PGPException | RuntimeException damaged) {
            return false;
        }
    }

    private static InputStream decoded(byte[] armouredOrNot) throws IOException {
        return PGPUtil.getDecoderStream(new ByteArrayInputStream(armouredOrNot));
    }
}
