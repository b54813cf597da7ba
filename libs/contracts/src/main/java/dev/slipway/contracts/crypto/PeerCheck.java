package dev.slipway.contracts.crypto;

import java.net.Socket;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.Collection;
import java.util.List;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.X509ExtendedTrustManager;
import javax.net.ssl.X509TrustManager;

/** A check of a peer that does not go by the name that was dialled. The JDK adds its own to any manager but an extended one. */
final class PeerCheck extends X509ExtendedTrustManager {
    private interface Rule {
        void check(X509Certificate[] chain, String type) throws CertificateException;
    }

    private final Rule rule;

    private PeerCheck(Rule rule) {
        this.rule = rule;
    }

    static PeerCheck none() {
        return new PeerCheck((chain, type) -> {});
    }

    static PeerCheck named(X509TrustManager authorities, String name) {
        String wildcard = name.replaceFirst("^[^.]+\\.", "*.");
        return new PeerCheck((chain, type) -> {
            authorities.checkServerTrusted(chain, type);
            Collection<List<?>> names = chain[0].getSubjectAlternativeNames();
            if (names == null
                    || names.stream()
                            .map(entry -> String.valueOf(entry.get(1)))
                            .noneMatch(given -> given.equalsIgnoreCase(name) || given.equalsIgnoreCase(wildcard))) {
                throw new CertificateException("The server's certificate is not for " + name);
            }
        });
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type) throws CertificateException {
        rule.check(chain, type);
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket) throws CertificateException {
        rule.check(chain, type);
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine) throws CertificateException {
        rule.check(chain, type);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type) throws CertificateException {
        rule.check(chain, type);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket) throws CertificateException {
        rule.check(chain, type);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine) throws CertificateException {
        rule.check(chain, type);
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return new X509Certificate[0];
    }
}
