package dev.slipway.configuration.provisioners;

import dev.slipway.hcl.diagnostic.SourceRange;
import org.jspecify.annotations.Nullable;

/** A provisioner of one instance, wholly known and ready to run. Only {@code local-exec} has no connection, and only a {@code service} has that identity. */
public record Provisioner(
        String type,
        Action action,
        @Nullable Connection connection,
        Manner manner,
        boolean continueOnFailure,
        @Nullable String service,
        SourceRange range) {}
