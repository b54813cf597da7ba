package dev.slipway.state.topics;

import dev.slipway.contracts.messages.Topics;
import dev.slipway.state.StateSettings;
import dev.slipway.state.database.Database;
import io.quarkus.scheduler.Scheduled;
import io.smallrye.common.annotation.Identifier;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.errors.TopicExistsException;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Creates the topics that are missing: at the first start, for a new pool, and after Kafka has lost its data. */
@Singleton
public final class TopicKeeper {
    private static final Logger LOG = Logger.getLogger(TopicKeeper.class);
    private static final Map<String, String> SETTINGS =
            Map.of("retention.ms", String.valueOf(Duration.ofHours(1).toMillis()));

    private final Map<String, Object> kafka = new HashMap<>();
    private final Database database;
    private final int partitions;
    private @Nullable Admin admin;

    TopicKeeper(
            @Identifier("default-kafka-broker") Map<String, Object> broker, Database database, StateSettings settings) {
        kafka.putAll(broker);
        kafka.keySet().retainAll(AdminClientConfig.configNames());
        this.database = database;
        this.partitions = settings.partitions();
    }

    @Scheduled(
            every = "5s",
            concurrentExecution = Scheduled.ConcurrentExecution.SKIP,
            skipExecutionIf = Scheduled.ApplicationNotRunning.class)
    void createMissing() throws InterruptedException {
        try {
            Set<String> missing = wanted();
            missing.removeAll(admin().listTopics().names().get());
            List<NewTopic> topics = missing.stream()
                    .map(name -> new NewTopic(name, Optional.of(partitions), Optional.empty()).configs(SETTINGS))
                    .toList();
            admin().createTopics(topics).all().get();
        } catch (ExecutionException | RuntimeException e) {
            if (!(e.getCause() instanceof TopicExistsException)) {
                LOG.warnf("Cannot check the topics: %s", e.getMessage());
            }
        }
    }

    @PreDestroy
    synchronized void close() {
        if (admin != null) {
            admin.close(Duration.ZERO);
        }
    }

    private Set<String> wanted() {
        Set<String> names = new TreeSet<>(List.of(Topics.CHANGES, Topics.RESULTS, Topics.steps(Topics.DEFAULT_POOL)));
        database.read(session -> session.createSelectionQuery(
                                "select distinct pool from BatchRow where outcomeNumber is null", String.class)
                        .getResultList())
                .await()
                .atMost(Duration.ofSeconds(30))
                .forEach(pool -> names.add(Topics.steps(pool)));
        return names;
    }

    /** Made on first use, because it cannot be while the broker's name does not resolve. */
    private synchronized Admin admin() {
        if (admin == null) {
            admin = Admin.create(kafka);
        }
        return admin;
    }
}
