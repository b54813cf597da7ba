package dev.slipway.configuration.blocks;

import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.address.OutputAddress;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An {@code output} block. */
public record Output(
        OutputAddress address,
        Argument value,
        @Nullable String description,
        boolean sensitive,
        List<Address> dependencies,
        SourceRange range)
        implements Node {
    public Output {
        dependencies = List.copyOf(dependencies);
    }

    public String name() {
        return address.name();
    }
}
