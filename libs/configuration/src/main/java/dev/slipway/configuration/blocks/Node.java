package dev.slipway.configuration.blocks;

import dev.slipway.configuration.address.Address;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.List;

/** A vertex of the dependency graph. */
public sealed interface Node permits Local, Resource, Output {
    Address address();

    SourceRange range();

    /** The local values and resources that this one refers to or lists in {@code depends_on}. */
    List<Address> dependencies();
}
