package dev.slipway.state.monitoring;

import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.messages.Topics;
import dev.slipway.contracts.state.TaskCalls;
import dev.slipway.contracts.tasks.TaskHealth;
import dev.slipway.operations.Meters;
import dev.slipway.operations.Reading;
import dev.slipway.state.database.Sql;
import dev.slipway.state.tasks.TaskQueries;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import jakarta.inject.Singleton;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.sql.DataSource;
import org.jboss.logging.Logger;

/** The gauges that are read from the database, and so are the same on every replica. */
@Singleton
final class StoredMeters implements Meters {
    private static final Logger LOG = Logger.getLogger(StoredMeters.class);

    /** Under the 10 s for which Prometheus waits by default. */
    private static final Duration PATIENCE = Duration.ofSeconds(8);

    private record Queue(long waiting, double oldest, long leased, long expired) {
        static final Queue EMPTY = new Queue(0, 0, 0, 0);
    }

    private final DataSource source;
    private final TaskQueries tasks;

    /** A pool whose queue has emptied reads 0, where it would otherwise vanish. */
    private final Set<String> pools = ConcurrentHashMap.newKeySet();

    StoredMeters(DataSource source, TaskQueries tasks) {
        this.source = source;
        this.tasks = tasks;
        pools.add(Topics.DEFAULT_POOL);
    }

    @Override
    public List<MetricSnapshot> read() {
        Reading up = new Reading("slipway_database_up", "Whether this scrape could read the database.");
        try (Sql sql = new Sql(source)) {
            sql.update("set local statement_timeout = " + PATIENCE.toMillis());
            List<MetricSnapshot> all = new ArrayList<>(queues(sql));
            all.addAll(List.of(runs(sql), connections(sql), size(sql), health()));
            all.add(up.add(1).done());
            return all;
        } catch (SQLException | RuntimeException e) {
            LOG.warnf("Cannot read the metrics from the database: %s", e.getMessage());
            return List.of(up.add(0).done());
        }
    }

    private static MetricSnapshot runs(Sql sql) throws SQLException {
        Map<String, Long> counts = new HashMap<>();
        sql.each(
                "select status, count(*) from runs where ended_at is null group by status",
                row -> counts.put(row.getString(1), row.getLong(2)));
        Reading runs = new Reading("slipway_runs", "The runs that have not ended.");
        for (RunStatus status : RunStatus.values()) {
            if (!status.ended()) {
                runs.add(counts.getOrDefault(status.name(), 0L), "status", status.wireName());
            }
        }
        return runs.done();
    }

    private List<MetricSnapshot> queues(Sql sql) throws SQLException {
        Map<String, Queue> queues = new HashMap<>();
        sql.each(
                """
                select pool,
                       count(*) filter (where not held),
                       extract(epoch from now() - min(lease_until) filter (where not held)),
                       count(*) filter (where held),
                       count(*) filter (where not held and executor is not null)
                from (select pool, lease_until, executor, executor is not null and lease_until > now() as held
                      from batches where outcome_number is null) open
                group by pool""",
                row -> queues.put(
                        row.getString(1), new Queue(row.getLong(2), row.getDouble(3), row.getLong(4), row.getLong(5))));
        pools.addAll(queues.keySet());
        Reading waiting = new Reading("slipway_queue_lag_batches", "The ready batches that no executor holds.");
        Reading oldest = new Reading("slipway_queue_lag_seconds", "How long the oldest of those has waited.");
        Reading leased = new Reading("slipway_leases", "The batches that an executor holds.");
        Reading expired = new Reading("slipway_leases_expired", "The waiting batches whose executor has gone silent.");
        for (String pool : pools) {
            Queue queue = queues.getOrDefault(pool, Queue.EMPTY);
            waiting.add(queue.waiting(), "pool", pool);
            oldest.add(Math.max(0, queue.oldest()), "pool", pool);
            leased.add(queue.leased(), "pool", pool);
            expired.add(queue.expired(), "pool", pool);
        }
        return List.of(waiting.done(), oldest.done(), leased.done(), expired.done());
    }

    private static MetricSnapshot connections(Sql sql) throws SQLException {
        Reading connections = new Reading("slipway_database_connections", "The connections to the database.");
        sql.each("""
                select count(*) filter (where state <> 'idle'), count(*) filter (where state = 'idle')
                from pg_stat_activity where datname = current_database() and backend_type = 'client backend'""", row -> connections.add(row.getLong(1), "state", "busy").add(row.getLong(2), "state", "idle"));
        return connections.done();
    }

    private static MetricSnapshot size(Sql sql) throws SQLException {
        Reading size = new Reading("slipway_database_size_bytes", "The database's size on disk.");
        sql.each("select pg_database_size(current_database())", row -> size.add(row.getLong(1)));
        return size.done();
    }

    private MetricSnapshot health() {
        Reading health = new Reading("slipway_task_health", "1 for the status that a task has, and 0 for the others.");
        for (TaskCalls.Summary task : tasks.summaries().await().atMost(PATIENCE)) {
            TaskHealth current = TaskHealth.of(task.events());
            for (TaskHealth status : TaskHealth.values()) {
                health.add(
                        status == current ? 1 : 0,
                        "task",
                        task.source().spec().name(),
                        "status",
                        status.wireName(),
                        "enabled",
                        Boolean.toString(task.enabled()));
            }
        }
        return health.done();
    }
}
