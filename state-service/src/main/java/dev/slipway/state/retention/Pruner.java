package dev.slipway.state.retention;

import dev.slipway.operations.LogIds;
import dev.slipway.operations.Meters;
import dev.slipway.state.StateSettings;
import dev.slipway.state.database.Sql;
import dev.slipway.state.database.Vault;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.quarkus.scheduler.Scheduled;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.sql.SQLException;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.List;
import javax.sql.DataSource;
import org.jboss.logging.Logger;

/** Prunes now and then. Each step is safe beside running work, and beside another replica that does the same. */
@Singleton
public final class Pruner implements Meters {
    private static final Logger LOG = Logger.getLogger(LogIds.ACTIVITY);

    /** A bundle is stored before anything names it, and this is the least time that it has for that. */
    private static final Duration UPLOAD_GRACE = Duration.ofHours(1);

    private final Counter pruned = Counter.builder()
            .name("slipway_pruned_total")
            .help("What pruning has deleted.")
            .labelNames("kind")
            .withoutExemplars()
            .build();
    private final Counter rounds = Counter.builder()
            .name("slipway_prunings_total")
            .help("The rounds of pruning.")
            .labelNames("status")
            .withoutExemplars()
            .build();

    private final DataSource source;
    private final Vault vault;
    private final StateSettings settings;

    Pruner(DataSource source, Vault vault, StateSettings settings) {
        this.source = source;
        this.vault = vault;
        this.settings = settings;
        List.of("run", "task_event", "blob").forEach(pruned::initLabelValues);
        List.of("succeeded", "failed").forEach(rounds::initLabelValues);
    }

    static void check(@Observes StartupEvent event, StateSettings settings) {
        if (settings.retention().isNegative()) {
            throw new ConfigurationException(
                    "SLIPWAY_STATE_RETENTION must be a time such as 90d, or 0 to keep everything.");
        }
    }

    @Override
    public List<MetricSnapshot> read() {
        return List.of(pruned.collect(), rounds.collect());
    }

    // By default the first round comes early, since a local server may never live for an hour.
    @Scheduled(
            every = "${slipway.state.prune-interval:1h}",
            delayed = "${slipway.state.prune-interval:1m}",
            concurrentExecution = Scheduled.ConcurrentExecution.SKIP,
            skipExecutionIf = Scheduled.ApplicationNotRunning.class)
    void prune() {
        if (settings.retention().isZero()) {
            return;
        }
        try (Sql sql = new Sql(source)) {
            prune(sql);
            rounds.labelValues("succeeded").inc();
        } catch (SQLException | RuntimeException e) {
            rounds.labelValues("failed").inc();
            LOG.warnf("Cannot prune, and will try again: %s", e.getMessage());
        }
    }

    private void prune(Sql sql) throws SQLException {
        OffsetDateTime now = sql.list("select now()", row -> row.getObject(1, OffsetDateTime.class))
                .getFirst();
        Duration retention = settings.retention();
        OldHistory history = new OldHistory(sql, now.minus(retention));
        history.deleteReceipts();
        int events = history.deleteFirings();
        pruned.labelValues("task_event").inc(events);
        int runs = history.deleteRuns();
        pruned.labelValues("run").inc(runs);
        int blobs = new UnusedBlobs(sql, vault)
                .delete(
                        now.minus(retention.compareTo(UPLOAD_GRACE) < 0 ? UPLOAD_GRACE : retention),
                        now.minus(settings.pruneInterval().dividedBy(2)));
        pruned.labelValues("blob").inc(blobs);
        if (runs + events + blobs > 0) {
            LOG.infof("Pruned %d runs, %d task events and %d pieces of bundles", runs, events, blobs);
        }
    }
}
