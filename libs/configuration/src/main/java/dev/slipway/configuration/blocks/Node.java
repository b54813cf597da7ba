package dev.slipway.configuration.blocks;

import dev.slipway.configuration.address.Address;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.List;

/** A vertex of the dependency graph. It stands for its block in every instance of its module. */
public sealed interface Node
        permits Local,
                Resource,
                Output,
                Input,
                Validation,
                ModuleCall,
                Completion,
                Check,
                ImportBlock,
                ProviderBlock,
                PluginBlock {
    Address address();

    SourceRange range();

    /** What it refers to or must follow. Inside a module, that includes the block that calls the module. */
    List<Address> dependencies();

    /** The same node with other dependencies. */
    Node withDependencies(List<Address> others);
}
