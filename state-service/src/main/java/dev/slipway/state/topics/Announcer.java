package dev.slipway.state.topics;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.messages.StackChanged;
import io.smallrye.reactive.messaging.MutinyEmitter;
import io.smallrye.reactive.messaging.kafka.Record;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.reactive.messaging.Channel;
import org.eclipse.microprofile.reactive.messaging.OnOverflow;
import org.jboss.logging.Logger;

/** Tells the planners that a stack has changed. A lost message only delays them until their next sweep. */
@Singleton
public final class Announcer {
    private static final Logger LOG = Logger.getLogger(Announcer.class);

    private final MutinyEmitter<Record<String, String>> changes;

    Announcer(
            @Channel("changes-out") @OnOverflow(OnOverflow.Strategy.DROP)
                    MutinyEmitter<Record<String, String>> changes) {
        this.changes = changes;
    }

    public void announce(String stack) {
        changes.send(Record.of(stack, Json.text(StackChanged.of(stack))))
                .subscribe()
                .with(sent -> {}, failure -> LOG.warnf("Cannot announce a change of %s: %s", stack, failure));
    }
}
