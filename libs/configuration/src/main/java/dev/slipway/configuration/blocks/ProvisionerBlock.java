package dev.slipway.configuration.blocks;

import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.syntax.Reference;
import dev.slipway.hcl.syntax.References;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A {@code provisioner} block.
 *
 * @param connection the resource's connection arguments, each overridden by the provisioner's own
 */
public record ProvisionerBlock(
        String type,
        List<Argument> arguments,
        List<Argument> connection,
        boolean continueOnFailure,
        boolean onDestroy,
        SourceRange range) {
    private static final Set<String> ALWAYS_AT_HAND = Set.of("self", "count", "path", "terraform", "tofu");

    public ProvisionerBlock {
        arguments = List.copyOf(arguments);
        connection = List.copyOf(connection);
    }

    public List<Reference> references() {
        return Stream.concat(arguments.stream(), connection.stream())
                .flatMap(argument -> References.in(argument.expression()).stream())
                .toList();
    }

    /** The references that the stored instance and its address cannot answer. */
    public List<Reference> foreignReferences() {
        return references().stream()
                .filter(reference -> !ALWAYS_AT_HAND.contains(reference.root()))
                .filter(reference ->
                        !reference.root().equals("each") || !reference.name(0).equals(Optional.of("key")))
                .toList();
    }
}
