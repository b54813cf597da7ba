package dev.slipway.configuration.blocks;

import dev.slipway.configuration.address.InstanceKey;
import dev.slipway.hcl.diagnostic.SourceRange;

/**
 * A provisioner's reference to its own resource by name, rather than by {@code self}.
 *
 * @param key the instance that it names with a literal; none if it could mean any of them
 */
public record OwnReference(InstanceKey key, SourceRange range) {}
