package dev.slipway.configuration.decoding;

import dev.slipway.configuration.address.LocalAddress;
import dev.slipway.configuration.address.OutputAddress;
import dev.slipway.configuration.blocks.Argument;
import dev.slipway.configuration.blocks.Local;
import dev.slipway.configuration.blocks.Node;
import dev.slipway.configuration.blocks.Output;
import dev.slipway.configuration.blocks.Variable;
import dev.slipway.configuration.parsing.ParsedFiles;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.hcl.syntax.Attribute;
import dev.slipway.hcl.syntax.Block;
import dev.slipway.hcl.syntax.Body;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads the top-level blocks of one directory's files. */
public final class ModuleDecoder {
    private static final Vocabulary FILE = new Vocabulary(
            "a configuration file",
            Set.of(),
            Set.of("variable", "locals", "resource", "output", "terraform", "provider"),
            Set.of("module", "data", "moved", "import", "removed", "check", "ephemeral", "action"));
    private static final Vocabulary OUTPUT = new Vocabulary(
            "an output block",
            Set.of("value", "description", "sensitive", "depends_on"),
            Set.of(),
            Set.of("precondition", "ephemeral", "deprecated", "type"));

    private final ParsedFiles files;
    private final Problems problems = new Problems();
    private final Declarations declarations = new Declarations(problems);
    private final Constants constants = new Constants(problems);

    private ModuleDecoder(ParsedFiles files) {
        this.files = files;
    }

    public static ModuleBlocks decode(ParsedFiles files, Problems problems) {
        ModuleDecoder decoder = new ModuleDecoder(files);
        ModuleBlocks blocks = decoder.blocks();
        decoder.problems.toList().stream()
                .filter(found -> !files.isInDamagedBlock(found))
                .forEach(problems::add);
        return blocks;
    }

    private ModuleBlocks blocks() {
        SettingsDecoder settings = new SettingsDecoder(constants, problems);
        for (Body file : files.bodies()) {
            FILE.check(file, problems);
            declarations.add(file);
            settings.add(file);
        }
        VariableDecoder variableDecoder = new VariableDecoder(this::checker, constants, problems);
        Map<String, Variable> variables = new LinkedHashMap<>();
        declarations.variables.forEach((name, block) -> variables.put(name, variableDecoder.decode(name, block)));

        List<Node> nodes = new ArrayList<>();
        declarations.locals.values().forEach(attribute -> nodes.add(local(attribute)));
        declarations.resources.forEach(
                (address, block) -> nodes.add(new ResourceDecoder(address, block, checker(), problems).decode()));
        declarations.outputs.forEach((name, block) -> output(name, block).ifPresent(nodes::add));
        return new ModuleBlocks(Collections.unmodifiableMap(variables), List.copyOf(nodes), settings.backend());
    }

    private Local local(Attribute attribute) {
        ReferenceChecker references = checker();
        Argument value = references.argument(attribute, Site.MODULE);
        return new Local(new LocalAddress(attribute.name()), value, references.dependencies(), attribute.nameRange());
    }

    private Optional<Output> output(String name, Block block) {
        Body body = block.body();
        OUTPUT.check(body, problems);
        ReferenceChecker references = checker();
        Optional<Argument> value =
                OUTPUT.require("value", block, problems).map(given -> references.argument(given, Site.MODULE));
        references.dependsOn(body);
        String description = constants.text(body, "description").orElse(null);
        boolean sensitive = constants.flag(body, "sensitive").orElse(false);
        return value.map(argument -> new Output(
                new OutputAddress(name),
                argument,
                description,
                sensitive,
                references.dependencies(),
                block.headerRange()));
    }

    private ReferenceChecker checker() {
        return new ReferenceChecker(declarations, files, problems);
    }
}
