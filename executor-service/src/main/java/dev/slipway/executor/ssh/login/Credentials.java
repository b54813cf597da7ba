package dev.slipway.executor.ssh.login;

import dev.slipway.contracts.work.Connection;
import java.io.IOException;
import java.security.KeyPair;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.sshd.client.auth.UserAuthFactory;
import org.apache.sshd.client.auth.keyboard.UserAuthKeyboardInteractiveFactory;
import org.apache.sshd.client.auth.password.UserAuthPasswordFactory;
import org.apache.sshd.client.auth.pubkey.KeyPairIdentity;
import org.apache.sshd.client.auth.pubkey.PublicKeyIdentity;
import org.apache.sshd.client.auth.pubkey.UserAuthPublicKey;
import org.apache.sshd.client.auth.pubkey.UserAuthPublicKeyFactory;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.config.keys.OpenSshCertificate;
import org.apache.sshd.common.signature.SignatureFactoriesManager;

/** What one try to log in offers the host, and nothing besides. */
final class Credentials {
    private final Connection connection;
    private final List<KeyPair> keys;
    private final List<PublicKeyIdentity> agentKeys = new ArrayList<>();
    private final List<String> offered = new ArrayList<>();
    private String agentTrouble = "";

    Credentials(Connection connection, List<KeyPair> keys) {
        this.connection = connection;
        this.keys = keys;
        keys.forEach(key -> offered.add(describe(key)));
        if (connection.password() != null) {
            offered.add("the password");
        }
        String socket = connection.agentSocket();
        if (socket != null) {
            askAgent(socket);
        }
    }

    private static String describe(KeyPair key) {
        if (key.getPublic() instanceof OpenSshCertificate certificate) {
            return OpenSshCertificate.isValidNow(certificate)
                    ? "the certificate"
                    : "the certificate (expired, or not yet valid)";
        }
        return "the key " + PublicKeys.describe(key.getPublic());
    }

    private void askAgent(String socket) {
        try {
            agentKeys.addAll(new Agent(socket).identities(connection.agentIdentity()));
            if (agentKeys.isEmpty()) {
                agentTrouble = "; the SSH agent has no keys";
            } else {
                offered.add(agentKeys.size() == 1 ? "the agent's key" : "the agent's " + agentKeys.size() + " keys");
            }
        } catch (IOException | RuntimeException e) {
            agentTrouble = "; the SSH agent at " + socket + " cannot be used: " + e.getMessage();
        }
    }

    List<UserAuthFactory> methods() {
        List<UserAuthFactory> methods = new ArrayList<>();
        if (connection.password() != null) {
            methods.add(UserAuthPasswordFactory.INSTANCE);
            methods.add(UserAuthKeyboardInteractiveFactory.INSTANCE);
        }
        // A full agent could use up the host's tries before the password had its turn.
        methods.add(keys.isEmpty() ? methods.size() : 0, new OwnKeys());
        return methods;
    }

    RefusedException refusal() {
        String cause = offered.isEmpty()
                ? "the host wants credentials for the user " + connection.user()
                        + ", and the connection has no private_key, password or agent key"
                : "the host refused " + String.join(" and ", offered) + " for the user " + connection.user();
        return new RefusedException("authentication_failed", cause + agentTrouble);
    }

    private final class OwnKeys extends UserAuthPublicKeyFactory {
        @Override
        public UserAuthPublicKey createUserAuth(ClientSession unused) {
            return new UserAuthPublicKey() {
                @Override
                protected Iterator<PublicKeyIdentity> createPublicKeyIterator(
                        ClientSession session, SignatureFactoriesManager manager) {
                    List<PublicKeyIdentity> identities = new ArrayList<>();
                    Credentials.this.keys.forEach(key -> identities.add(new KeyPairIdentity(manager, session, key)));
                    identities.addAll(agentKeys);
                    return identities.iterator();
                }
            };
        }
    }
}
