package dev.slipway.state.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.crypto.BrokenSealException;
import dev.slipway.contracts.crypto.Digests;
import dev.slipway.contracts.crypto.Sealer;
import io.quarkus.runtime.Startup;
import io.quarkus.runtime.configuration.ConfigurationException;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Base64;
import java.util.HexFormat;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/**
 * Seals what the database stores. The data key is itself stored, sealed with the operator's secret key, so that a wrong
 * key is found at start-up and not in the middle of a run.
 */
@Singleton
@Startup(0) // before the consumers start, and on a thread that may block
public final class Vault {
    private static final String DATA_KEY = "data";

    private final byte[] dataKey;
    private final byte[] namingKey;
    private final Sealer sealer;

    Vault(@ConfigProperty(name = "slipway.secret-key") String secretKey, Database database) {
        this.dataKey = openDataKey(parse(secretKey), database);
        this.namingKey = derive("names");
        this.sealer = new Sealer(derive("storage"));
    }

    /** {@code context} names the row and column, so that a value cannot be moved to another. */
    public byte[] seal(Object value, String context) {
        return sealBytes(Json.bytes(value), context);
    }

    public <T> T open(byte[] sealed, String context, Class<T> type) {
        return Json.read(openBytes(sealed, context), type);
    }

    public byte[] sealBytes(byte[] content, String context) {
        return sealer.seal(content, context);
    }

    public byte[] openBytes(byte[] sealed, String context) {
        return sealer.open(sealed, context);
    }

    /** A content hash that is of no use for guessing the content. */
    public String name(byte[] content) {
        return HexFormat.of().formatHex(Digests.hmac(namingKey, content));
    }

    /** A key that every replica works out alike, and that says nothing about any other. */
    public byte[] derive(String purpose) {
        return Digests.hmac(dataKey, purpose.getBytes(UTF_8));
    }

    private static Sealer parse(String secretKey) {
        try {
            return new Sealer(Base64.getDecoder().decode(secretKey.strip()));
        } catch (IllegalArgumentException e) {
            throw new ConfigurationException(
                    "SLIPWAY_SECRET_KEY must be 32 bytes in Base64. Make one with: openssl rand -base64 32");
        }
    }

    private static byte[] openDataKey(Sealer master, Database database) {
        byte[] candidate = master.seal(Sealer.randomBytes(Sealer.KEY_BYTES), DATA_KEY);
        byte[] stored = database.transaction(
                        session -> session.createNativeQuery("insert into keys values (?1, ?2) on conflict do nothing")
                                .setParameter(1, DATA_KEY)
                                .setParameter(2, candidate)
                                .executeUpdate()
                                .chain(() -> session.find(KeyRow.class, DATA_KEY)))
                .await()
                .atMost(Duration.ofMinutes(2))
                .sealed();
        try {
            return master.open(stored, DATA_KEY);
        } catch (BrokenSealException e) {
            throw new ConfigurationException("SLIPWAY_SECRET_KEY is not the key that this database was made with.");
        }
    }
}
