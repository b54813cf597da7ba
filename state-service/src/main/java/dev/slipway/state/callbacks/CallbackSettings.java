package dev.slipway.state.callbacks;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Where callbacks may go, and how hard they are tried. */
@ConfigMapping(prefix = "slipway.callbacks")
public interface CallbackSettings {
    /** See {@link Destinations}. With none, callbacks are off. */
    Optional<List<String>> hosts();

    @WithDefault("12")
    int attempts();

    /** How long a receiver has to begin its answer. */
    @WithDefault("15s")
    Duration timeout();
}
