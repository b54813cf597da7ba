package dev.slipway.state.database;

import dev.slipway.contracts.crypto.BrokenSealException;
import dev.slipway.contracts.crypto.Sealer;
import dev.slipway.contracts.deployment.SettingException;
import dev.slipway.contracts.deployment.Settings;
import java.util.Base64;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The operator's keys, and the rule by which one replaces another. The database keeps the data key under the secret key,
 * and during a rotation also under the one before, so that a replica can start with either.
 */
public final class SecretKeys {
    public static final String CURRENT = "slipway.secret-key";
    public static final String PREVIOUS = "slipway.previous-secret-key";

    private static final String CONTEXT = "data";

    /** The data key as the database has it. */
    @SuppressWarnings("ArrayRecordComponent") // They are never compared.
    record Stored(byte[] current, byte @Nullable [] previous) {}

    /** What a start has found, or done. */
    enum Stage {
        SETTLED,
        /** The new key works from now on, and the old one still does. */
        BEGUN,
        UNDER_WAY,
        /** This replica has only the old key. */
        BEHIND,
        /** The old key works no more. */
        FINISHED
    }

    @SuppressWarnings("ArrayRecordComponent")
    record Opened(byte[] dataKey, Stage stage, Stored stored) {}

    private final Sealer current;
    private final Optional<Sealer> previous;

    public SecretKeys(String current, Optional<String> previous) {
        this.current = parse(CURRENT, current);
        this.previous = previous.map(key -> parse(PREVIOUS, key));
    }

    /** For a new database. */
    byte[] newDataKey() {
        return current.seal(Sealer.randomBytes(Sealer.KEY_BYTES), CONTEXT);
    }

    /** Gives the data key, and what the database is to hold from now on. */
    Opened open(Stored stored) {
        Optional<byte[]> direct = open(current, stored.current());
        if (direct.isPresent()) {
            if (stored.previous() == null) {
                return new Opened(direct.get(), Stage.SETTLED, stored);
            }
            return previous.isPresent()
                    ? new Opened(direct.get(), Stage.UNDER_WAY, stored)
                    : new Opened(direct.get(), Stage.FINISHED, new Stored(stored.current(), null));
        }
        Optional<byte[]> replaced = previous.flatMap(key -> open(key, stored.current()));
        if (replaced.isPresent()) {
            return new Opened(
                    replaced.get(), Stage.BEGUN, new Stored(current.seal(replaced.get(), CONTEXT), stored.current()));
        }
        return Optional.ofNullable(stored.previous())
                .flatMap(older -> open(current, older))
                .map(dataKey -> new Opened(dataKey, Stage.BEHIND, stored))
                .orElseThrow(() -> new SettingException(Settings.variable(CURRENT) + " is not the key of this database"
                        + (previous.isPresent()
                                ? ", and neither is " + Settings.variable(PREVIOUS) + "."
                                : ". To change the key, also set " + Settings.variable(PREVIOUS)
                                        + " to the old one.")));
    }

    private static Optional<byte[]> open(Sealer key, byte[] sealed) {
        try {
            return Optional.of(key.open(sealed, CONTEXT));
        } catch (BrokenSealException otherKey) {
            return Optional.empty();
        }
    }

    private static Sealer parse(String setting, String key) {
        try {
            return new Sealer(Base64.getDecoder().decode(key.strip()));
        } catch (IllegalArgumentException e) {
            throw new SettingException(
                    Settings.variable(setting) + " must be 32 bytes in Base64. Make one with: openssl rand -base64 32");
        }
    }
}
