package dev.slipway.configuration.provisioners;

import dev.slipway.hcl.diagnostic.SourceRange;
import java.time.Duration;

/** A provisioner of one instance, wholly known and ready to run. */
public record Provisioner(
        String type,
        Action action,
        Connection connection,
        Duration timeout,
        boolean continueOnFailure,
        SourceRange range) {}
