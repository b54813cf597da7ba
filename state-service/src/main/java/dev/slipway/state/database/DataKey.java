package dev.slipway.state.database;

import dev.slipway.contracts.deployment.SettingException;
import io.quarkus.runtime.Startup;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import jakarta.persistence.LockModeType;
import java.time.Duration;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.hibernate.reactive.mutiny.Mutiny;
import org.jboss.logging.Logger;

/**
 * Opens the vault. Its data key is itself stored, sealed with the operator's secret key, so that a wrong key is found at
 * start-up and not in the middle of a run, and so that a new secret key changes nothing for a replica that is running.
 */
@Singleton
final class DataKey {
    private static final Logger LOG = Logger.getLogger(DataKey.class);
    private static final String CURRENT = "data";
    private static final String PREVIOUS = "data-previous";

    @Produces
    @Singleton
    @Startup(0) // before the consumers start, and on a thread that may block
    Vault open(
            @ConfigProperty(name = SecretKeys.CURRENT) String secretKey,
            @ConfigProperty(name = SecretKeys.PREVIOUS) Optional<String> previousKey,
            Database database) {
        try {
            SecretKeys keys = new SecretKeys(secretKey, previousKey);
            SecretKeys.Opened opened = database.transaction(session ->
                            lock(session, keys.newDataKey()).map(keys::open).call(result -> store(session, result)))
                    .await()
                    .atMost(Duration.ofMinutes(2));
            report(opened.stage());
            return new Vault(opened.dataKey());
        } catch (SettingException e) {
            throw new ConfigurationException(e.getMessage());
        }
    }

    /** The first replica's {@code candidate} becomes the data key. Replicas that start together take turns. */
    private static Uni<SecretKeys.Stored> lock(Mutiny.Session session, byte[] candidate) {
        return write(session, CURRENT, candidate, "nothing")
                .chain(() -> session.find(KeyRow.class, CURRENT, LockModeType.PESSIMISTIC_WRITE))
                .chain(current -> session.find(KeyRow.class, PREVIOUS)
                        .map(previous ->
                                new SecretKeys.Stored(current.sealed(), previous == null ? null : previous.sealed())));
    }

    private static Uni<Integer> store(Mutiny.Session session, SecretKeys.Opened opened) {
        if (opened.stage() != SecretKeys.Stage.BEGUN && opened.stage() != SecretKeys.Stage.FINISHED) {
            return Uni.createFrom().item(0);
        }
        String replace = "update set sealed = excluded.sealed";
        byte[] previous = opened.stored().previous();
        return write(session, CURRENT, opened.stored().current(), replace)
                .chain(() -> previous != null
                        ? write(session, PREVIOUS, previous, replace)
                        : session.createNativeQuery("delete from keys where name = ?1")
                                .setParameter(1, PREVIOUS)
                                .executeUpdate());
    }

    private static Uni<Integer> write(Mutiny.Session session, String name, byte[] sealed, String onConflict) {
        return session.createNativeQuery("insert into keys values (?1, ?2) on conflict (name) do " + onConflict)
                .setParameter(1, name)
                .setParameter(2, sealed)
                .executeUpdate();
    }

    private static void report(SecretKeys.Stage stage) {
        switch (stage) {
            case SETTLED -> {}
            case BEGUN, UNDER_WAY ->
                LOG.info("Both secret keys open the database. Once every replica has the new one, unset"
                        + " SLIPWAY_PREVIOUS_SECRET_KEY and restart them.");
            case BEHIND ->
                LOG.warn("SLIPWAY_SECRET_KEY is being replaced, and will soon not open the database. Give this replica"
                        + " the new key.");
            case FINISHED -> LOG.info("The previous secret key no longer opens the database.");
        }
    }
}
