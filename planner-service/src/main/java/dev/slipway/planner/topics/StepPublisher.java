package dev.slipway.planner.topics;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.messages.BatchReady;
import dev.slipway.contracts.messages.Topics;
import io.smallrye.reactive.messaging.MutinyEmitter;
import io.smallrye.reactive.messaging.kafka.api.OutgoingKafkaRecordMetadata;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.reactive.messaging.Channel;
import org.eclipse.microprofile.reactive.messaging.Message;
import org.eclipse.microprofile.reactive.messaging.OnOverflow;
import org.jboss.logging.Logger;

/** Tells a pool's executors of a recorded batch. One that is not claimed is announced again, so a failure only delays. */
@Singleton
public final class StepPublisher {
    private static final Logger LOG = Logger.getLogger(StepPublisher.class);

    private final MutinyEmitter<String> steps;

    StepPublisher(
            @Channel("steps-out") @OnOverflow(value = OnOverflow.Strategy.BUFFER, bufferSize = 100_000)
                    MutinyEmitter<String> steps) {
        this.steps = steps;
    }

    public void publish(BatchReady batch) {
        OutgoingKafkaRecordMetadata<String> place = OutgoingKafkaRecordMetadata.<String>builder()
                .withTopic(Topics.steps(batch.pool()))
                .withKey(batch.route())
                .build();
        steps.sendMessage(Message.of(Json.text(batch)).addMetadata(place))
                .subscribe()
                .with(sent -> {}, failure -> LOG.debugf("Cannot announce batch %s: %s", batch.batch(), failure));
    }
}
