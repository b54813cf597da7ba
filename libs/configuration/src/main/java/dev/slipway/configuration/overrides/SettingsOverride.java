package dev.slipway.configuration.overrides;

import dev.slipway.hcl.syntax.Attribute;
import dev.slipway.hcl.syntax.Block;
import dev.slipway.hcl.syntax.Body;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What the {@code terraform} blocks of one override file replace. Each setting is replaced on its own. */
final class SettingsOverride {
    private static final Set<String> STATE_PLACES = Set.of("backend", "cloud", "state_store");
    private static final String REQUIREMENTS = "required_providers";

    private final Set<String> arguments = new HashSet<>();
    private final Set<String> providers = new HashSet<>();
    private boolean placesState;

    SettingsOverride(List<Block> settings) {
        for (Block block : settings) {
            block.body().attributes().forEach(attribute -> arguments.add(attribute.name()));
            for (Block nested : block.body().blocks()) {
                placesState |= STATE_PLACES.contains(nested.type());
                if (nested.type().equals(REQUIREMENTS)) {
                    nested.body().attributes().forEach(provider -> providers.add(provider.name()));
                }
            }
        }
    }

    /** An earlier {@code terraform} block, without what is replaced. */
    Block remainderOf(Block earlier) {
        List<Block> blocks = earlier.body().blocks().stream()
                .filter(nested -> !(placesState && STATE_PLACES.contains(nested.type())))
                .map(nested -> nested.type().equals(REQUIREMENTS)
                        ? without(nested, providers, nested.body().blocks())
                        : nested)
                .toList();
        return without(earlier, arguments, blocks);
    }

    private static Block without(Block block, Set<String> names, List<Block> blocks) {
        List<Attribute> kept = block.body().attributes().stream()
                .filter(attribute -> !names.contains(attribute.name()))
                .toList();
        return block.withBody(new Body(kept, blocks, block.body().range()));
    }
}
