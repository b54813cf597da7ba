package dev.slipway.configuration.decoding;

import dev.slipway.configuration.blocks.Argument;
import dev.slipway.configuration.blocks.Content;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.schema.BlockSchema;
import dev.slipway.configuration.schema.NestedSchema;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.Suggestions;
import dev.slipway.hcl.syntax.Attribute;
import dev.slipway.hcl.syntax.Block;
import dev.slipway.hcl.syntax.Body;
import dev.slipway.hcl.syntax.References;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** Reads the arguments, nested blocks and dynamic blocks that are meant for a provider. */
final class ContentDecoder {
    private static final Vocabulary DYNAMIC =
            new Vocabulary("a dynamic block", Set.of("for_each", "iterator", "labels"), Set.of("content"), Set.of());
    private static final Set<String> NEVER_DYNAMIC = Set.of("lifecycle", "provisioner", "connection");

    private final ReferenceChecker references;
    private final Problems problems;

    ContentDecoder(ReferenceChecker references, Problems problems) {
        this.references = references;
        this.problems = problems;
    }

    /** Takes what else the block may hold, which the caller reads. */
    Content withSchema(Block block, BlockSchema schema, Vocabulary meta, Site site) {
        Set<String> asBlocks = block.body().blocks().stream()
                .map(ContentDecoder::typeOf)
                .filter(type -> schema.attributes().containsKey(type)
                        && schema.nested(type).isPresent())
                .collect(Collectors.toSet());
        Vocabulary vocabulary = new Vocabulary(
                meta.owner(),
                union(
                        union(meta.arguments(), schema.attributes().keySet()),
                        union(union(schema.unsupported(), schema.forPlugin()), listsOfBlocks(schema))),
                union(
                        union(meta.blocks(), union(schema.blocks().keySet(), asBlocks)),
                        union(schema.unsupported(), Set.of("dynamic"))),
                meta.unsupported());
        vocabulary.check(block.body(), problems);
        block.body().attributes().stream()
                .filter(given -> schema.forPlugin().contains(given.name()))
                .forEach(given -> references.argument(given, site));
        List<Argument> arguments = new ArrayList<>();
        listsOfBlocks(schema)
                .forEach(type -> block.body()
                        .attribute(type)
                        .ifPresent(given -> arguments.add(references.argument(given, site))));
        schema.attributes().forEach((name, attribute) -> {
            Optional<Attribute> given = block.body().attribute(name);
            if (given.isEmpty() && attribute.required() && !asBlocks.contains(name)) {
                vocabulary.require(name, block, problems);
                arguments.add(Argument.unknown(name, block.headerRange()));
            } else if (given.isPresent() && attribute.isArgument()) {
                arguments.add(references.argument(given.get(), site));
            } else if (given.isPresent()) {
                problems.error(
                        "Read-only attribute",
                        "\"" + name + "\" is decided by the provider, and cannot be set.",
                        given.get().nameRange());
            }
        });
        List<Content.Nested> blocks = new ArrayList<>();
        for (Block nested : block.body().blocks()) {
            NestedSchema inner = schema.nested(nested.type()).orElse(null);
            if ((listsOfBlocks(schema).contains(typeOf(nested)) || asBlocks.contains(typeOf(nested)))
                    && block.body().attribute(typeOf(nested)).isPresent()) {
                problems.error(
                        "Conflicting " + typeOf(nested),
                        "Write either blocks or an argument, and not both.",
                        nested.headerRange());
            } else if (nested.type().equals("dynamic")) {
                dynamic(nested, schema, meta.owner(), site).ifPresent(blocks::add);
            } else if (inner != null && hasLabels(nested, inner)) {
                blocks.add(new Content.Written(
                        nested.type(),
                        nested.labels(),
                        nestedContent(nested, nested.type(), inner, site),
                        nested.headerRange()));
            }
        }
        return new Content(arguments, blocks);
    }

    /** Only the plugin knows the names, but the expressions can be checked all the same. */
    Content withoutSchema(Body body, Set<String> meta, Site site) {
        List<Argument> arguments = body.attributes().stream()
                .filter(attribute -> !meta.contains(attribute.name()))
                .map(attribute -> references.argument(attribute, site))
                .toList();
        List<Content.Nested> blocks = new ArrayList<>();
        for (Block nested : body.blocks()) {
            if (nested.type().equals("dynamic")) {
                if (nested.labels().stream().anyMatch(type -> meta.contains(type) && NEVER_DYNAMIC.contains(type))) {
                    problems.add(neverDynamic(nested));
                } else {
                    dynamic(nested, site, (content, inside) -> withoutSchema(content.body(), Set.of(), inside))
                            .ifPresent(blocks::add);
                }
            } else if (!meta.contains(nested.type()) || !NEVER_DYNAMIC.contains(nested.type())) {
                blocks.add(new Content.Written(
                        nested.type(),
                        nested.labels(),
                        withoutSchema(nested.body(), Set.of(), site),
                        nested.headerRange()));
            }
        }
        return new Content(arguments, blocks);
    }

    /** The type of the blocks that a block stands for, which differs for a dynamic one. */
    private static String typeOf(Block block) {
        return block.type().equals("dynamic") && !block.labels().isEmpty()
                ? block.labels().getFirst()
                : block.type();
    }

    /** The types of block that may be given as an argument too. */
    private static Set<String> listsOfBlocks(BlockSchema schema) {
        return schema.blocks().entrySet().stream()
                .filter(nested -> nested.getValue().isArgument())
                .map(Map.Entry::getKey)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private boolean hasLabels(Block block, NestedSchema schema) {
        if (schema.nesting() != NestedSchema.Nesting.MAP) {
            return Labels.check(block, problems);
        }
        return block.labels().size() == 1 || Labels.check(block, problems, "key");
    }

    private Content nestedContent(Block block, String type, NestedSchema schema, Site site) {
        return withSchema(
                block, schema.block(), new Vocabulary("a " + type + " block", Set.of(), Set.of(), Set.of()), site);
    }

    private Optional<Content.Dynamic> dynamic(Block block, BlockSchema outer, String owner, Site site) {
        if (!Labels.check(block, problems, "type")) {
            return Optional.empty();
        }
        String type = block.labels().getFirst();
        NestedSchema schema = outer.nested(type).orElse(null);
        if (schema == null) {
            problems.add(
                    NEVER_DYNAMIC.contains(type)
                            ? neverDynamic(block)
                            : Diagnostic.error(
                                    "Unknown block",
                                    "A block of type \"" + type + "\" is not expected in " + owner + "."
                                            + (outer.attributes().containsKey(type)
                                                    ? " It is an argument, which a for expression can build."
                                                    : Suggestions.didYouMean(
                                                            type, outer.blocks().keySet())),
                                    block.headerRange()));
            return Optional.empty();
        }
        return dynamic(block, site, (content, inside) -> nestedContent(content, type, schema, inside));
    }

    private Optional<Content.Dynamic> dynamic(Block block, Site site, BiFunction<Block, Site, Content> decodeContent) {
        if (!Labels.check(block, problems, "type")) {
            return Optional.empty();
        }
        Body body = block.body();
        DYNAMIC.check(body, problems);
        Optional<Argument> forEach =
                DYNAMIC.require("for_each", block, problems).map(given -> references.argument(given, site));
        Optional<String> iterator = iterator(block);
        Optional<Block> content = Labels.single(body, "content", problems);
        if (content.isEmpty()) {
            problems.error(
                    "Missing content block",
                    "A dynamic block needs a content block, which is the body of each block that it makes.",
                    block.headerRange());
        }
        if (forEach.isEmpty() || iterator.isEmpty() || content.isEmpty()) {
            return Optional.empty();
        }
        Site inside = site.withIterator(iterator.get());
        return Optional.of(new Content.Dynamic(
                block.labels().getFirst(),
                forEach.get(),
                iterator.get(),
                body.attribute("labels")
                        .map(given -> references.argument(given, inside))
                        .orElse(null),
                decodeContent.apply(content.get(), inside),
                block.headerRange()));
    }

    private Optional<String> iterator(Block block) {
        Optional<Attribute> given = block.body().attribute("iterator");
        if (given.isEmpty()) {
            return Optional.of(block.labels().getFirst());
        }
        Optional<String> name = References.asKeyword(given.get().expression());
        if (name.isEmpty()) {
            problems.error(
                    "Invalid iterator",
                    "The iterator is a single name, without quotes.",
                    given.get().expression().range());
        }
        return name;
    }

    private static Diagnostic neverDynamic(Block block) {
        return Diagnostic.error(
                "Invalid dynamic block",
                "A " + block.labels().getFirst()
                        + " block must be written out, as it is read before anything is evaluated.",
                block.headerRange());
    }

    private static Set<String> union(Set<String> first, Set<String> second) {
        Set<String> both = new HashSet<>(first);
        both.addAll(second);
        return both;
    }
}
