package dev.slipway.executor.cloud;

import dev.slipway.executor.control.FailureException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;

/** Whom a session with a cloud trusts, and the certificate that it shows. */
public final class Tls {
    private static final String CODE = "bad_certificates";
    private static final char[] NO_PASSWORD = new char[0];

    private Tls() {}

    /** PEM text, which may be a secret, and the name by which an error refers to it. */
    public record Pem(String title, String text) {
        @Override
        public String toString() {
            return title;
        }
    }

    public record Identity(Pem certificate, Pem key) {}

    /** Without {@code authorities}, the JDK's are trusted. With {@code unverified}, every server is. */
    public static SSLContext context(boolean unverified, Optional<Pem> authorities, Optional<Identity> identity)
            throws FailureException {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(
                    identity.isPresent() ? showing(identity.get()) : new KeyManager[0],
                    unverified ? new TrustManager[] {new TrustEveryone()} : trusting(authorities),
                    null);
            return context;
        } catch (GeneralSecurityException | IOException e) {
            throw new FailureException(CODE, "The certificates for TLS cannot be used: " + e.getMessage());
        }
    }

    private static TrustManager[] trusting(Optional<Pem> pem)
            throws FailureException, GeneralSecurityException, IOException {
        KeyStore authorities = null;
        if (pem.isPresent()) {
            authorities = emptyStore();
            for (Certificate certificate : certificates(pem.get())) {
                authorities.setCertificateEntry("authority-" + authorities.size(), certificate);
            }
        }
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(authorities);
        return factory.getTrustManagers();
    }

    private static KeyManager[] showing(Identity identity)
            throws FailureException, GeneralSecurityException, IOException {
        KeyStore store = emptyStore();
        store.setKeyEntry(
                "client",
                privateKey(identity.key()),
                NO_PASSWORD,
                certificates(identity.certificate()).toArray(Certificate[]::new));
        KeyManagerFactory factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        factory.init(store, NO_PASSWORD);
        return factory.getKeyManagers();
    }

    /** A file may hold a key, or comments, beside its certificates. */
    private static List<Certificate> certificates(Pem pem) throws FailureException {
        List<Certificate> certificates = new ArrayList<>();
        Matcher blocks = Pattern.compile("-----BEGIN CERTIFICATE-----([^-]+)-----END CERTIFICATE-----")
                .matcher(pem.text());
        try {
            while (blocks.find()) {
                certificates.add(CertificateFactory.getInstance("X.509")
                        .generateCertificate(
                                new ByteArrayInputStream(Base64.getMimeDecoder().decode(blocks.group(1)))));
            }
        } catch (CertificateException | IllegalArgumentException e) {
            throw new FailureException(CODE, pem.title() + " holds a damaged certificate.");
        }
        if (certificates.isEmpty()) {
            throw new FailureException(CODE, pem.title() + " holds no certificate in PEM form.");
        }
        return certificates;
    }

    private static PrivateKey privateKey(Pem pem) throws FailureException {
        JcaPEMKeyConverter converter = new JcaPEMKeyConverter().setProvider(new BouncyCastleProvider());
        try (PEMParser parser = new PEMParser(new StringReader(pem.text()))) {
            for (Object block = parser.readObject(); block != null; block = parser.readObject()) {
                if (block instanceof PEMKeyPair pair) {
                    return converter.getPrivateKey(pair.getPrivateKeyInfo());
                }
                if (block instanceof PrivateKeyInfo key) {
                    return converter.getPrivateKey(key);
                }
            }
        } catch (IOException | IllegalStateException e) {
            throw new FailureException(CODE, pem.title() + " holds a damaged key.");
        }
        throw new FailureException(CODE, pem.title() + " holds no private key in PEM form, or one with a passphrase.");
    }

    private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        return store;
    }

    /** The JDK leaves the check of the host's name to an extended manager too. */
    private static final class TrustEveryone extends X509ExtendedTrustManager {
        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type) {}

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket) {}

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine) {}

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type) {}

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket) {}

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine) {}

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }
}
