package dev.slipway.configuration.decoding;

import dev.slipway.configuration.blocks.Argument;
import dev.slipway.configuration.blocks.ProvisionerBlock;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.problems.Unsupported;
import dev.slipway.configuration.provisioners.ConnectionArguments;
import dev.slipway.configuration.provisioners.ProvisionerType;
import dev.slipway.configuration.provisioners.ProvisionerTypes;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.Suggestions;
import dev.slipway.hcl.syntax.Attribute;
import dev.slipway.hcl.syntax.Block;
import dev.slipway.hcl.syntax.Body;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.syntax.References;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the {@code connection} and {@code provisioner} blocks of one resource. */
final class ProvisionerDecoder {
    private static final Vocabulary CONNECTION = new Vocabulary(
            "a connection block", ConnectionArguments.TYPES.keySet(), Set.of(), ConnectionArguments.UNSUPPORTED);

    private static final Set<String> REMOVED_FROM_TERRAFORM = Set.of("chef", "habitat", "puppet", "salt-masterless");

    private final ReferenceChecker references;
    private final Site site;
    private final Problems problems;

    ProvisionerDecoder(ReferenceChecker references, Site site, Problems problems) {
        this.references = references;
        this.site = site;
        this.problems = problems;
    }

    List<ProvisionerBlock> decode(Body resource) {
        Map<String, Argument> inherited = connection(resource);
        if (resource.blocksOfType("provisioner").isEmpty()) {
            resource.blocksOfType("connection")
                    .forEach(block -> problems.add(Diagnostic.note(
                            "Connection not used",
                            "Only provisioners use a connection, and this resource has none.",
                            block.headerRange())));
        }
        List<ProvisionerBlock> provisioners = new ArrayList<>();
        for (Block block : resource.blocksOfType("provisioner")) {
            if (Labels.check(block, problems, "type")) {
                typeOf(block).ifPresent(type -> provisioners.add(provisioner(type, block, resource, inherited)));
            }
        }
        return provisioners;
    }

    private Optional<ProvisionerType> typeOf(Block block) {
        String name = block.labels().getFirst();
        Optional<ProvisionerType> type = ProvisionerTypes.find(name);
        if (REMOVED_FROM_TERRAFORM.contains(name)) {
            problems.add(Unsupported.feature(
                    "The \"" + name + "\" provisioner",
                    "Terraform removed it in 0.15. Run the tool with the file and remote-exec provisioners.",
                    block.headerRange()));
        } else if (type.isEmpty()) {

            problems.error(
                    "Unknown provisioner",
                    "There is no provisioner named \"" + name + "\"."
                            + Suggestions.didYouMean(name, ProvisionerTypes.names()),
                    block.headerRange());
        }
        return type;
    }

    private ProvisionerBlock provisioner(
            ProvisionerType type, Block block, Body resource, Map<String, Argument> inherited) {
        Set<String> evaluated = ProvisionerTypes.argumentsOf(type).keySet().stream()
                .filter(name -> !name.contains("."))
                .collect(Collectors.toSet());
        Vocabulary vocabulary = vocabulary(type, evaluated);
        vocabulary.check(block.body(), problems);
        type.required().forEach(name -> vocabulary.require(name, block, problems));
        List<Argument> arguments =
                new ArrayList<>(arguments(block.body(), evaluated).values());
        for (String name : evaluated) {
            // Stands in for the argument that was meant, which would otherwise be reported again as missing.
            if (block.body().attribute(name).isEmpty() && vocabulary.isMisspelt(name, block.body())) {
                arguments.add(Argument.unknown(name, block.headerRange()));
            }
        }
        type.blocks()
                .forEach((name, types) -> Labels.single(block.body(), name, problems)
                        .ifPresent(nested -> arguments.addAll(nested(nested, types.keySet()))));
        boolean atDestroy = choosesSecond(block.body(), "when", "create", "destroy");
        if (atDestroy && type.name().equals(ProvisionerTypes.SERVICE)) {
            problems.error(
                    "Invalid service",
                    "A service cannot have when = destroy. It is stopped and removed with its resource.",
                    block.headerRange());
        }

        Map<String, Argument> connection = new LinkedHashMap<>(inherited);
        connection.putAll(connection(block.body()));
        if (type.needsConnection()) {
            checkConnection(connection, block, resource);
        } else {
            connection.clear();
        }
        return new ProvisionerBlock(
                type.name(),
                arguments,
                List.copyOf(connection.values()),
                choosesSecond(block.body(), "on_failure", "fail", "continue"),
                atDestroy,
                block.headerRange());
    }

    private List<Argument> nested(Block block, Set<String> names) {
        new Vocabulary("a " + block.type() + " block", names, Set.of(), Set.of()).check(block.body(), problems);
        if (block.body().attributes().isEmpty()) {
            problems.error(
                    "Missing argument",
                    "This block is empty. It takes " + String.join(", ", new TreeSet<>(names)) + ".",
                    block.headerRange());
        }
        return block.body().attributes().stream()
                .filter(attribute -> names.contains(attribute.name()))
                .map(attribute -> references.argument(
                        new Attribute(
                                block.type() + "." + attribute.name(),
                                attribute.expression(),
                                attribute.range(),
                                attribute.nameRange()),
                        site))
                .toList();
    }

    private static Vocabulary vocabulary(ProvisionerType type, Set<String> evaluated) {
        Set<String> arguments = new HashSet<>(evaluated);
        arguments.addAll(List.of("when", "on_failure"));
        Set<String> blocks = new HashSet<>(type.blocks().keySet());
        blocks.add("connection");
        return new Vocabulary("a \"" + type.name() + "\" provisioner", arguments, blocks, Set.of("_"));
    }

    private Map<String, Argument> connection(Body owner) {
        Optional<Body> body = Labels.single(owner, "connection", problems).map(Block::body);
        body.ifPresent(given -> CONNECTION.check(given, problems));
        return body.map(given -> arguments(given, CONNECTION.arguments())).orElse(Map.of());
    }

    private void checkConnection(Map<String, Argument> connection, Block provisioner, Body resource) {
        List<Block> blocks = Stream.of(resource, provisioner.body())
                .flatMap(body -> body.blocksOfType("connection").stream())
                .toList();
        if (blocks.isEmpty()) {
            problems.error(
                    "Missing connection",
                    "This provisioner needs a connection block, of its own or in its resource.",
                    provisioner.headerRange());
        } else if (!connection.containsKey("host")
                && blocks.stream().noneMatch(block -> CONNECTION.isMisspelt("host", block.body()))) {
            CONNECTION.require("host", blocks.getLast(), problems);
        }
        for (String name : List.of("certificate", "private_key_passphrase")) {
            Argument argument = connection.get(name);
            if (argument != null && !connection.containsKey("private_key")) {
                problems.error(
                        "Missing argument \"private_key\"",
                        "\"" + name + "\" has no effect without the private_key that it belongs to.",
                        argument.range());
            }
        }
    }

    private Map<String, Argument> arguments(Body body, Set<String> names) {
        Map<String, Argument> arguments = new LinkedHashMap<>();
        for (Attribute attribute : body.attributes()) {
            if (names.contains(attribute.name())) {
                arguments.put(attribute.name(), references.argument(attribute, site));
            }
        }
        return arguments;
    }

    /** Reads an argument that is one of two keywords, of which the first is the default. */
    private boolean choosesSecond(Body body, String name, String first, String second) {
        Expression expression = body.attribute(name).map(Attribute::expression).orElse(null);
        if (expression == null) {
            return false;
        }
        List<String> choices = List.of(first, second);
        String keyword = References.asKeyword(expression).orElse("");
        if (!choices.contains(keyword)) {
            problems.error(
                    "Invalid keyword",
                    "\"" + name + "\" takes " + first + " or " + second + "."
                            + Suggestions.didYouMean(keyword, choices),
                    expression.range());
        }
        return keyword.equals(second);
    }
}
