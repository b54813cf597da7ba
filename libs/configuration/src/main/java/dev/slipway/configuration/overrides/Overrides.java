package dev.slipway.configuration.overrides;

import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.shapes.Shapes;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.syntax.Attribute;
import dev.slipway.hcl.syntax.Block;
import dev.slipway.hcl.syntax.Body;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.value.StringValue;
import dev.slipway.hcl.value.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Applies override files, one after another, to the top-level blocks of a directory's other files. */
public final class Overrides {
    private static final Set<String> NAMED =
            Set.of("resource", "data", "ephemeral", "action", "module", "variable", "output");
    private static final Set<String> NEVER = Set.of("moved", "import", "removed", "check");

    private final List<Body> files;
    private final Predicate<String> mayHaveLost;
    private final Problems problems;

    /** The blocks of all files, in order. */
    private final List<Block> blocks = new ArrayList<>();

    private final Map<List<String>, Integer> positions = new HashMap<>();
    private final Map<String, Attribute> locals = new HashMap<>();
    private final Set<String> declaredLocals = new HashSet<>();

    private Overrides(List<Body> primary, Predicate<String> mayHaveLost, Problems problems) {
        this.files = new ArrayList<>(primary);
        this.mayHaveLost = mayHaveLost;
        this.problems = problems;
        primary.forEach(file -> file.blocks().forEach(this::add));
    }

    /**
     * The primary files as the override files leave them. With any override file, the blocks are all in one body.
     *
     * @param mayHaveLost whether a declaration of some name may be in text that could not be read
     */
    public static List<Body> apply(
            List<Body> primary, List<Body> overrides, Predicate<String> mayHaveLost, Problems problems) {
        if (overrides.isEmpty()) {
            return primary;
        }
        Overrides merged = new Overrides(primary, mayHaveLost, problems);
        overrides.forEach(merged::apply);
        return merged.bodies();
    }

    private void add(Block block) {
        positions.putIfAbsent(identity(block), blocks.size());
        blocks.add(block);
        if (block.type().equals("locals")) {
            block.body().attributes().forEach(local -> declaredLocals.add(local.name()));
        }
    }

    private void apply(Body file) {
        files.add(file);
        List<Block> settings = file.blocksOfType("terraform");
        if (!settings.isEmpty()) {
            SettingsOverride override = new SettingsOverride(settings);
            blocks.replaceAll(block -> block.type().equals("terraform") ? override.remainderOf(block) : block);
        }
        for (Block block : file.blocks()) {
            if (NEVER.contains(block.type())) {
                problems.add(BlockOverride.refused("A \"" + block.type() + "\" block", block.headerRange()));
            } else if (block.type().equals("locals")) {
                overrideLocals(block);
            } else if ((NAMED.contains(block.type()) || block.type().equals("provider"))
                    && Shapes.FILE.of(block).isPresent()) {
                override(block);
            } else {
                // Settings take the place of those just removed. Anything else is a mistake that the decoder reports.
                add(block);
            }
        }
    }

    private void override(Block block) {
        Integer position = positions.get(identity(block));
        if (position != null) {
            blocks.set(position, BlockOverride.merge(blocks.get(position), block, problems));
        } else if (block.type().equals("provider") && alias(block).isEmpty()) {
            // A provider's default configuration exists even when no block writes it down.
            add(block);
        } else {
            String name =
                    String.join(".", identity(block).subList(1, identity(block).size()));
            nothingToOverride(block.type(), name, block.labels().getLast(), block.headerRange());
        }
    }

    private void overrideLocals(Block block) {
        for (Attribute local : block.body().attributes()) {
            if (declaredLocals.contains(local.name())) {
                locals.put(local.name(), local);
            } else {
                nothingToOverride("local value", local.name(), local.name(), local.nameRange());
            }
        }
        if (!block.labels().isEmpty() || !block.body().blocks().isEmpty()) {
            add(block.withBody(
                    new Body(List.of(), block.body().blocks(), block.body().range())));
        }
    }

    private void nothingToOverride(String kind, String name, String word, SourceRange range) {
        if (!mayHaveLost.test(word)) {
            problems.error(
                    "Nothing to override",
                    "No " + kind + " " + Text.quote(name)
                            + " is declared outside the override files, which can only change what is there.",
                    range);
        }
    }

    private List<Body> bodies() {
        List<Attribute> strays =
                files.stream().flatMap(file -> file.attributes().stream()).toList();
        return List.of(new Body(
                strays,
                blocks.stream().map(this::withLocals).toList(),
                files.getFirst().range()));
    }

    private Block withLocals(Block block) {
        if (!block.type().equals("locals")) {
            return block;
        }
        List<Attribute> current = block.body().attributes().stream()
                .map(local -> locals.getOrDefault(local.name(), local))
                .toList();
        return block.withBody(
                new Body(current, block.body().blocks(), block.body().range()));
    }

    private static List<String> identity(Block block) {
        List<String> identity = new ArrayList<>(List.of(block.type()));
        identity.addAll(block.labels());
        if (block.type().equals("provider")) {
            alias(block).ifPresent(identity::add);
        }
        return identity;
    }

    private static Optional<String> alias(Block provider) {
        return provider.body()
                .attribute("alias")
                .map(alias -> alias.expression() instanceof Expression.Literal(StringValue name, SourceRange range)
                        ? name.value()
                        : "(computed)");
    }
}
