package dev.slipway.configuration.decoding;

import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.blocks.Argument;
import dev.slipway.configuration.blocks.ProvisionerBlock;
import dev.slipway.configuration.blocks.Repetition;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.problems.PluginNeeded;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.problems.Unsupported;
import dev.slipway.configuration.schema.BuiltInSchemas;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.diagnostic.Suggestions;
import dev.slipway.hcl.syntax.Attribute;
import dev.slipway.hcl.syntax.Block;
import dev.slipway.hcl.syntax.Body;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads one {@code resource} block. */
final class ResourceDecoder {
    private static final Set<String> META_ARGUMENTS = Set.of("count", "for_each", "depends_on");
    private static final Set<String> META_BLOCKS = Set.of("connection", "provisioner");
    private static final Set<String> UNSUPPORTED = Set.of("lifecycle", "dynamic", "provider", "_");

    private final ResourceAddress address;
    private final Block block;
    private final ReferenceChecker references;
    private final Problems problems;

    ResourceDecoder(ResourceAddress address, Block block, ReferenceChecker references, Problems problems) {
        this.address = address;
        this.block = block;
        this.references = references;
        this.problems = problems;
    }

    Resource decode() {
        Body body = block.body();
        Repetition repetition = repetition();
        Site site = new Site(
                address,
                body.attribute("count").isPresent(),
                body.attribute("for_each").isPresent(),
                false);
        List<Argument> arguments = BuiltInSchemas.find(address.type())
                .map(schema -> arguments(schema, site))
                .orElseGet(() -> argumentsWithoutSchema(site));
        List<ProvisionerBlock> provisioners =
                new ProvisionerDecoder(references, site.inProvisioner(), problems).decode(body);
        references.dependsOn(body);
        return new Resource(
                address,
                repetition,
                arguments,
                provisioners,
                references.ownReferences(),
                references.dependencies(),
                block.headerRange());
    }

    private Repetition repetition() {
        Optional<Argument> count =
                block.body().attribute("count").map(given -> references.argument(given, Site.MODULE));
        Optional<Argument> forEach =
                block.body().attribute("for_each").map(given -> references.argument(given, Site.MODULE));
        if (count.isPresent() && forEach.isPresent()) {
            SourceRange range = forEach.get().range();
            problems.error("Conflicting arguments", "A resource may have count or for_each, but not both.", range);
            return new Repetition.Count(new Argument("count", new Expression.Literal(Value.unknown(), range), ""));
        }
        return count.<Repetition>map(Repetition.Count::new)
                .or(() -> forEach.map(Repetition.ForEach::new))
                .orElseGet(Repetition.Single::new);
    }

    private List<Argument> arguments(ResourceSchema schema, Site site) {
        Set<String> names = new HashSet<>(META_ARGUMENTS);
        names.addAll(schema.attributes().keySet());
        Set<String> unsupported = new HashSet<>(UNSUPPORTED);
        if (schema.equals(BuiltInSchemas.TERRAFORM_DATA)) {
            unsupported.add("store");
        }
        Vocabulary vocabulary = new Vocabulary("a " + address.type() + " resource", names, META_BLOCKS, unsupported);
        vocabulary.check(block.body(), problems);

        List<Argument> arguments = new ArrayList<>();
        schema.attributes().forEach((name, attribute) -> {
            Optional<Attribute> given = attribute.required()
                    ? vocabulary.require(name, block, problems)
                    : block.body().attribute(name);
            if (given.isPresent() && attribute.isArgument()) {
                arguments.add(references.argument(given.get(), site));
            } else if (given.isPresent()) {
                problems.error(
                        "Read-only attribute",
                        "\"" + name + "\" is decided by the provider, and cannot be set.",
                        given.get().nameRange());
            }
        });
        return arguments;
    }

    /** Only the plugin knows the names, but the expressions can be checked all the same. */
    private List<Argument> argumentsWithoutSchema(Site site) {
        String meant = Suggestions.didYouMean(address.type(), BuiltInSchemas.resourceTypes());
        if (meant.isEmpty()) {
            problems.add(PluginNeeded.by("The resource type \"" + address.type() + "\"", block.headerRange()));
        } else {
            problems.error(
                    "Unknown resource type",
                    "There is no resource type named \"" + address.type() + "\"." + meant,
                    block.headerRange());
        }
        List<Argument> arguments = new ArrayList<>();
        gather(block.body(), true, site, arguments);
        return arguments;
    }

    private void gather(Body body, boolean outermost, Site site, List<Argument> arguments) {
        for (Attribute attribute : body.attributes()) {
            if (outermost && attribute.name().equals("provider")) {
                problems.add(Unsupported.feature("The argument \"provider\" in a resource", attribute.nameRange()));
            } else if (!outermost || !META_ARGUMENTS.contains(attribute.name())) {
                arguments.add(references.argument(attribute, site));
            }
        }
        for (Block nested : body.blocks()) {
            if (nested.type().equals("dynamic") || (outermost && nested.type().equals("lifecycle"))) {
                problems.add(
                        Unsupported.feature("The \"" + nested.type() + "\" block in a resource", nested.typeRange()));
            } else if (!outermost || !META_BLOCKS.contains(nested.type())) {
                gather(nested.body(), false, site, arguments);
            }
        }
    }
}
