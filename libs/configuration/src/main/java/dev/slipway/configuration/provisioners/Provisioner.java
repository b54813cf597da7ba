package dev.slipway.configuration.provisioners;

import dev.slipway.hcl.diagnostic.SourceRange;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A provisioner of one instance, wholly known and ready to run. Only {@code local-exec} has no connection. */
public record Provisioner(
        String type,
        Action action,
        @Nullable Connection connection,
        Duration timeout,
        boolean continueOnFailure,
        SourceRange range) {}
