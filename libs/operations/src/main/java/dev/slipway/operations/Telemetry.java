package dev.slipway.operations;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.runtime.configuration.ConfigurationException;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Set;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Finds a wrong setting of the logs or the traces at the start, and sends the last spans at the end. */
@Singleton
final class Telemetry {
    private boolean exporting;

    void start(
            @Observes StartupEvent event,
            @ConfigProperty(name = "slipway.log-format", defaultValue = "text") String format) {
        if (!Set.of("text", "json").contains(format)) {
            throw new ConfigurationException("SLIPWAY_LOG_FORMAT must be text or json, not \"" + format + "\".");
        }
        if (Tracing.ON) {
            var unused = Exporter.get();
            exporting = true;
        }
    }

    void stop(@Observes ShutdownEvent event) {
        if (exporting) {
            Exporter.get().flush();
        }
    }
}
