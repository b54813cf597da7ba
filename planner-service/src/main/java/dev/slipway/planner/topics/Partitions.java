package dev.slipway.planner.topics;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.contracts.messages.Topics;
import io.smallrye.common.annotation.Identifier;
import io.smallrye.reactive.messaging.kafka.KafkaConsumerRebalanceListener;
import jakarta.enterprise.inject.Default;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.utils.Utils;

/** Knows which stacks are this planner's. Two planners that briefly disagree do no harm: they decide the same. */
@Singleton
@Default
@Identifier("planner-partitions")
public final class Partitions implements KafkaConsumerRebalanceListener {
    private final Set<Integer> assigned = ConcurrentHashMap.newKeySet();
    private volatile int count;

    @Override
    public void onPartitionsAssigned(Consumer<?, ?> consumer, Collection<TopicPartition> partitions) {
        if (!partitions.isEmpty()) {
            count = consumer.partitionsFor(Topics.CHANGES).size();
        }
        partitions.forEach(partition -> assigned.add(partition.partition()));
    }

    @Override
    public void onPartitionsRevoked(Consumer<?, ?> consumer, Collection<TopicPartition> partitions) {
        partitions.forEach(partition -> assigned.remove(partition.partition()));
    }

    /** By the rule with which a producer places a key. */
    public boolean owns(String stack) {
        int partitions = count;
        return partitions > 0 && assigned.contains(Utils.toPositive(Utils.murmur2(stack.getBytes(UTF_8))) % partitions);
    }
}
