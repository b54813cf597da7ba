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
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.errors.InvalidPartitionsException;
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
    void keep() throws InterruptedException {
        try {
            Set<String> existing = admin().listTopics().names().get();
            Map<Boolean, List<String>> byExistence =
                    wanted().stream().collect(Collectors.partitioningBy(existing::contains));
            create(byExistence.getOrDefault(false, List.of()));
            widen(byExistence.getOrDefault(true, List.of()));
        } catch (ExecutionException | RuntimeException e) {
            // These two mean that another replica was quicker.
            if (!(e.getCause() instanceof TopicExistsException || e.getCause() instanceof InvalidPartitionsException)) {
                LOG.warnf("Cannot check the topics: %s", e.getMessage());
            }
        }
    }

    private void create(List<String> names) throws ExecutionException, InterruptedException {
        List<NewTopic> topics = names.stream()
                .map(name -> new NewTopic(name, Optional.of(partitions), Optional.empty()).configs(SETTINGS))
                .toList();
        admin().createTopics(topics).all().get();
    }

    /**
     * By default a broker makes a missing topic as soon as a producer names it, with one partition. Consumers that had
     * the others would then spend minutes trying to commit their offsets, and read nothing.
     */
    private void widen(List<String> names) throws ExecutionException, InterruptedException {
        Map<String, NewPartitions> narrow = admin().describeTopics(names).allTopicNames().get().values().stream()
                .filter(topic -> topic.partitions().size() < partitions)
                .collect(Collectors.toMap(TopicDescription::name, topic -> NewPartitions.increaseTo(partitions)));
        admin().createPartitions(narrow).all().get();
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
