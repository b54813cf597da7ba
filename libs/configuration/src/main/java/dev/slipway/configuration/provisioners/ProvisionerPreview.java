package dev.slipway.configuration.provisioners;

import dev.slipway.hcl.diagnostic.SourceRange;
import org.jspecify.annotations.Nullable;

/**
 * What a plan can say about a provisioner of one instance.
 *
 * @param host null until it is known; masked if it is sensitive
 * @param action null until it is known
 * @param service the identity of a service; null for any other provisioner, and until it is known. It is not masked.
 */
public record ProvisionerPreview(
        String type,
        @Nullable String host,
        @Nullable Action action,
        @Nullable String service,
        SourceRange range) {}
