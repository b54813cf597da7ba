package dev.slipway.configuration.provisioners;

import dev.slipway.configuration.blocks.ProvisionerBlock;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A block that works on the machine that runs it.
 *
 * @param subject names the block at the start of a sentence
 * @param certain false if it is not known yet whether the block has any instance
 */
public record LocalUse(String subject, boolean certain, SourceRange range) {
    private static final Set<String> PATHS = Set.of("source", "script", "scripts");

    /** A resource that {@code followsLocalWork} reads its provisioners' files from that machine. */
    public static List<LocalUse> in(Resource resource, boolean followsLocalWork, boolean certain) {
        List<LocalUse> uses = new ArrayList<>();
        if (resource.knownSchema().filter(ResourceSchema::isLocal).isPresent()) {
            uses.add(new LocalUse(resource.address().toString(), certain, resource.range()));
        }
        Stream.concat(resource.provisioners().stream(), resource.destroyProvisioners().stream())
                .filter(block -> isCommand(block) || (followsLocalWork && namesFiles(block)))
                .forEach(block -> uses.add(of(block, certain)));
        return uses;
    }

    /** Those of a {@code removed} block, which run only if the state has what it names. */
    public static List<LocalUse> in(List<ProvisionerBlock> blocks) {
        return blocks.stream()
                .filter(LocalUse::isCommand)
                .map(block -> of(block, false))
                .toList();
    }

    private static LocalUse of(ProvisionerBlock block, boolean certain) {
        String subject = isCommand(block)
                ? "This local-exec provisioner"
                : "This " + block.type() + " provisioner follows local work that may make its files, and so";
        return new LocalUse(subject, certain, block.range());
    }

    private static boolean isCommand(ProvisionerBlock block) {
        return block.type().equals(ProvisionerTypes.LOCAL_EXEC);
    }

    private static boolean namesFiles(ProvisionerBlock block) {
        return block.arguments().stream().anyMatch(argument -> PATHS.contains(argument.name()));
    }
}
