package dev.slipway.configuration.blocks;

import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The part of a block that a provider reads. */
public record Content(List<Argument> arguments, List<Nested> blocks) {
    public Content {
        arguments = List.copyOf(arguments);
        blocks = List.copyOf(blocks);
    }

    /** A block inside another, or the pattern for several. */
    public sealed interface Nested {
        String type();

        Content content();

        SourceRange range();
    }

    /** A block that is written out. */
    public record Written(String type, List<String> labels, Content content, SourceRange range) implements Nested {
        public Written {
            labels = List.copyOf(labels);
        }
    }

    /** A {@code dynamic} block. */
    public record Dynamic(
            String type,
            Argument forEach,
            String iterator,
            @Nullable Argument labels,
            Content content,
            SourceRange range)
            implements Nested {}

    public Optional<Argument> argument(String name) {
        return arguments.stream()
                .filter(argument -> argument.name().equals(name))
                .findFirst();
    }
}
