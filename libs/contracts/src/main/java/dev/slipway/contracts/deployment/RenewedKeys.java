package dev.slipway.contracts.deployment;

import dev.slipway.contracts.crypto.Pem;
import java.lang.System.Logger.Level;
import java.net.Socket;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.function.Supplier;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.X509ExtendedKeyManager;
import org.jspecify.annotations.Nullable;

/**
 * A certificate and its key, read again when a handshake finds that their files have changed. An alias names the
 * edition, so that a handshake never gets the key of one and the certificate of another.
 */
final class RenewedKeys extends X509ExtendedKeyManager {
    private static final System.Logger LOG = System.getLogger(RenewedKeys.class.getName());
    private static final Duration FRESH = Duration.ofSeconds(1);

    private record Edition(String alias, Pem.Identity text, X509ExtendedKeyManager keys) {}

    private final Supplier<Pem.Identity> files;
    private Edition current;
    private Edition previous;
    private long editions;
    private long readAt = System.nanoTime();
    private String trouble = "";

    RenewedKeys(Supplier<Pem.Identity> files) {
        Pem.Identity text = files.get();
        this.files = files;
        this.current = new Edition("0", text, Pem.keys(text));
        this.previous = current;
    }

    @Override
    public @Nullable String chooseEngineServerAlias(String type, Principal[] issuers, SSLEngine engine) {
        Edition edition = newest();
        return edition.keys().chooseEngineServerAlias(type, issuers, engine) == null ? null : edition.alias();
    }

    @Override
    public @Nullable String chooseEngineClientAlias(String[] types, Principal[] issuers, SSLEngine engine) {
        Edition edition = newest();
        return edition.keys().chooseEngineClientAlias(types, issuers, engine) == null ? null : edition.alias();
    }

    @Override
    public @Nullable String chooseServerAlias(String type, Principal[] issuers, Socket socket) {
        Edition edition = newest();
        return edition.keys().chooseServerAlias(type, issuers, socket) == null ? null : edition.alias();
    }

    @Override
    public @Nullable String chooseClientAlias(String[] types, Principal[] issuers, Socket socket) {
        Edition edition = newest();
        return edition.keys().chooseClientAlias(types, issuers, socket) == null ? null : edition.alias();
    }

    @Override
    public String[] getServerAliases(String type, Principal[] issuers) {
        return new String[] {newest().alias()};
    }

    @Override
    public String[] getClientAliases(String type, Principal[] issuers) {
        return new String[] {newest().alias()};
    }

    @Override
    public X509Certificate[] getCertificateChain(String alias) {
        return named(alias).keys().getCertificateChain(Pem.OWN_ALIAS);
    }

    @Override
    public PrivateKey getPrivateKey(String alias) {
        return named(alias).keys().getPrivateKey(Pem.OWN_ALIAS);
    }

    private synchronized Edition named(String alias) {
        return previous.alias().equals(alias) ? previous : current;
    }

    private synchronized Edition newest() {
        if (System.nanoTime() - readAt > FRESH.toNanos()) {
            readAt = System.nanoTime();
            readAgain();
        }
        return current;
    }

    /** While only one of the two files has been replaced they do not fit, and the last pair that did is kept. */
    private void readAgain() {
        try {
            Pem.Identity text = files.get();
            if (!text.equals(current.text())) {
                X509ExtendedKeyManager keys = Pem.keys(text);
                previous = current;
                current = new Edition(Long.toString(++editions), text, keys);
                LOG.log(Level.INFO, "Now using the new certificate in {0}", text.certificate());
            }
            trouble = "";
        } catch (SettingException | IllegalArgumentException e) {
            if (!trouble.equals(e.getMessage())) {
                trouble = String.valueOf(e.getMessage());
                LOG.log(Level.WARNING, "The old certificate stays in use. {0}", trouble);
            }
        }
    }
}
