package dev.slipway.contracts.crypto;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.contracts.tasks.TlsSettings;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.SignatureException;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedKeyManager;
import javax.net.ssl.X509TrustManager;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;
import org.jspecify.annotations.Nullable;

/** TLS from certificates and keys in PEM form. What cannot be read is an {@link IllegalArgumentException}, worded for users. */
public final class Pem {
    /** The alias of the one entry of {@link #keys}. */
    public static final String OWN_ALIAS = "own";

    private static final char[] NO_PASSWORD = new char[0];
    private static final Pattern CERTIFICATE =
            Pattern.compile("-----BEGIN CERTIFICATE-----([^-]+)-----END CERTIFICATE-----");

    private Pem() {}

    /** PEM text, which may be a secret, and the name by which an error refers to it. */
    public record Text(String title, String content) {
        @Override
        public String toString() {
            return title;
        }
    }

    /** One's own certificate. */
    public record Identity(Text certificate, Text key) {}

    /** Without a {@code key}, it is looked for beside the certificate. */
    public static SSLContext context(TlsSettings settings) {
        return context(
                settings.verify(),
                Optional.ofNullable(settings.authorities()).map(text -> new Text("The CA file", text)),
                Optional.ofNullable(settings.certificate())
                        .map(text -> new Identity(
                                new Text("The certificate file", text),
                                new Text("The key file", requireNonNullElse(settings.key(), text)))),
                settings.serverName());
    }

    /** Without {@code authorities}, the JDK's are trusted. Without {@code verify}, every peer is. */
    public static SSLContext context(
            boolean verify, Optional<Text> authorities, Optional<Identity> identity, @Nullable String serverName) {
        try {
            X509TrustManager trust = !verify
                    ? PeerCheck.none()
                    : serverName == null ? trusting(authorities) : PeerCheck.named(trusting(authorities), serverName);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(
                    identity.isPresent() ? showing(identity.get()) : new KeyManager[0],
                    new TrustManager[] {trust},
                    null);
            return context;
        } catch (GeneralSecurityException | IOException e) {
            throw unusable(e);
        }
    }

    public static SSLContext context(Optional<Text> authorities, KeyManager[] keys) {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys, new TrustManager[] {trusting(authorities)}, null);
            return context;
        } catch (GeneralSecurityException | IOException e) {
            throw unusable(e);
        }
    }

    public static X509TrustManager trust(Text authorities) {
        try {
            return trusting(Optional.of(authorities));
        } catch (GeneralSecurityException | IOException e) {
            throw unusable(e);
        }
    }

    public static X509ExtendedKeyManager keys(Identity identity) {
        try {
            return (X509ExtendedKeyManager) showing(identity)[0];
        } catch (GeneralSecurityException | IOException e) {
            throw unusable(e);
        }
    }

    /** The key in the one form that Kafka's clients read. */
    public static String asPkcs8(Text key) {
        return "-----BEGIN PRIVATE KEY-----\n"
                + Base64.getEncoder().encodeToString(privateKey(key).getEncoded()) + "\n-----END PRIVATE KEY-----\n";
    }

    private static IllegalArgumentException unusable(Exception failure) {
        return new IllegalArgumentException(
                "The certificates for TLS cannot be used: " + failure.getMessage(), failure);
    }

    private static X509TrustManager trusting(Optional<Text> pem) throws GeneralSecurityException, IOException {
        KeyStore authorities = null;
        if (pem.isPresent()) {
            authorities = emptyStore();
            for (Certificate certificate : certificates(pem.get())) {
                authorities.setCertificateEntry("authority-" + authorities.size(), certificate);
            }
        }
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(authorities);
        return (X509TrustManager) factory.getTrustManagers()[0];
    }

    private static KeyManager[] showing(Identity identity) throws GeneralSecurityException, IOException {
        PrivateKey key = privateKey(identity.key());
        List<Certificate> chain = certificates(identity.certificate());
        if (!belongTogether(key, chain.getFirst())) {
            throw new IllegalArgumentException(
                    identity.key().title() + " holds a key that does not belong to the certificate.");
        }
        KeyStore store = emptyStore();
        store.setKeyEntry(OWN_ALIAS, key, NO_PASSWORD, chain.toArray(Certificate[]::new));
        KeyManagerFactory factory = KeyManagerFactory.getInstance("SunX509");
        factory.init(store, NO_PASSWORD);
        return factory.getKeyManagers();
    }

    /** A key store takes any key, and the wrong one would fail only at a handshake. */
    private static boolean belongTogether(PrivateKey key, Certificate certificate) throws GeneralSecurityException {
        String algorithm = switch (key.getAlgorithm()) {
            case "EC", "ECDSA" -> "SHA256withECDSA";
            case "RSA", "DSA" -> "SHA256with" + key.getAlgorithm();
            default -> key.getAlgorithm();
        };
        Signature signature = Signature.getInstance(algorithm, new BouncyCastleProvider());
        signature.initSign(key);
        byte[] signed = signature.sign();
        try {
            signature.initVerify(certificate.getPublicKey());
            return signature.verify(signed);
        } catch (InvalidKeyException | SignatureException otherKind) {
            return false;
        }
    }

    /** A file may hold a key, or comments, beside its certificates. */
    private static List<Certificate> certificates(Text pem) {
        List<Certificate> certificates = new ArrayList<>();
        Matcher blocks = CERTIFICATE.matcher(pem.content());
        try {
            while (blocks.find()) {
                certificates.add(CertificateFactory.getInstance("X.509")
                        .generateCertificate(
                                new ByteArrayInputStream(Base64.getMimeDecoder().decode(blocks.group(1)))));
            }
        } catch (CertificateException | IllegalArgumentException e) {
            throw new IllegalArgumentException(pem.title() + " holds a damaged certificate.", e);
        }
        if (certificates.isEmpty()) {
            throw new IllegalArgumentException(pem.title() + " holds no certificate in PEM form.");
        }
        return certificates;
    }

    private static PrivateKey privateKey(Text pem) {
        JcaPEMKeyConverter converter = new JcaPEMKeyConverter().setProvider(new BouncyCastleProvider());
        try (PEMParser parser = new PEMParser(new StringReader(pem.content()))) {
            for (Object block = parser.readObject(); block != null; block = parser.readObject()) {
                if (block instanceof PEMKeyPair pair) {
                    return converter.getPrivateKey(pair.getPrivateKeyInfo());
                }
                if (block instanceof PrivateKeyInfo key) {
                    return converter.getPrivateKey(key);
                }
            }
        } catch (IOException | IllegalStateException e) {
            throw new IllegalArgumentException(pem.title() + " holds a damaged key.", e);
        }
        throw new IllegalArgumentException(
                pem.title() + " holds no private key in PEM form, or one with a passphrase.");
    }

    private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        return store;
    }
}
