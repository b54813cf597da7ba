package dev.slipway.configuration.provisioners;

import dev.slipway.hcl.diagnostic.SourceRange;
import org.jspecify.annotations.Nullable;

/** A provisioner of one instance, wholly known and ready to run. Only {@code local-exec} has no connection. */
public record Provisioner(
        String type,
        Action action,
        @Nullable Connection connection,
        Manner manner,
        boolean continueOnFailure,
        SourceRange range) {}
