package dev.slipway.operations;

import io.quarkus.runtime.ShutdownDelayInitiatedEvent;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;
import org.jboss.logging.Logger;

/** Turns a signal to stop into {@link Draining}. The process is not ready from then on. */
@Readiness
@Singleton
public final class Drain implements HealthCheck {
    private static final Logger LOG = Logger.getLogger(LogIds.ACTIVITY);

    private final Event<Draining> observers;
    private final Duration delay;
    private final Duration timeout;
    private volatile boolean begun;

    Drain(
            Event<Draining> observers,
            @ConfigProperty(name = "slipway.drain-delay", defaultValue = "0s") Duration delay,
            @ConfigProperty(name = "slipway.drain-timeout", defaultValue = "15s") Duration timeout) {
        this.observers = observers;
        this.delay = delay;
        this.timeout = timeout;
    }

    @Override
    public HealthCheckResponse call() {
        return HealthCheckResponse.named("Takes new work").status(!begun).build();
    }

    void begin(@Observes ShutdownDelayInitiatedEvent event) throws InterruptedException {
        begun = true;
        LOG.info("Draining");
        Thread.sleep(delay);
        observers.fire(new Draining(Instant.now().plus(timeout)));
    }
}
