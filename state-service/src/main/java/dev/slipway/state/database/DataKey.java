package dev.slipway.state.database;

import dev.slipway.contracts.crypto.BrokenSealException;
import dev.slipway.contracts.crypto.Sealer;
import io.quarkus.runtime.Startup;
import io.quarkus.runtime.configuration.ConfigurationException;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Base64;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/**
 * Opens the vault. Its data key is itself stored, sealed with the operator's secret key, so that a wrong key is found at
 * start-up and not in the middle of a run.
 */
@Singleton
final class DataKey {
    private static final String NAME = "data";

    @Produces
    @Singleton
    @Startup(0) // before the consumers start, and on a thread that may block
    Vault open(@ConfigProperty(name = "slipway.secret-key") String secretKey, Database database) {
        Sealer master = parse(secretKey);
        byte[] candidate = master.seal(Sealer.randomBytes(Sealer.KEY_BYTES), NAME);
        try {
            return new Vault(master.open(storeIfFirst(candidate, database), NAME));
        } catch (BrokenSealException e) {
            throw new ConfigurationException("SLIPWAY_SECRET_KEY is not the key that this database was made with.");
        }
    }

    private static Sealer parse(String secretKey) {
        try {
            return new Sealer(Base64.getDecoder().decode(secretKey.strip()));
        } catch (IllegalArgumentException e) {
            throw new ConfigurationException(
                    "SLIPWAY_SECRET_KEY must be 32 bytes in Base64. Make one with: openssl rand -base64 32");
        }
    }

    private static byte[] storeIfFirst(byte[] candidate, Database database) {
        return database.transaction(
                        session -> session.createNativeQuery("insert into keys values (?1, ?2) on conflict do nothing")
                                .setParameter(1, NAME)
                                .setParameter(2, candidate)
                                .executeUpdate()
                                .chain(() -> session.find(KeyRow.class, NAME)))
                .await()
                .atMost(Duration.ofMinutes(2))
                .sealed();
    }
}
