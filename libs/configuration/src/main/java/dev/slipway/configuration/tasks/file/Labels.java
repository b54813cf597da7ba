package dev.slipway.configuration.tasks.file;

import dev.slipway.configuration.problems.Problems;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.Suggestions;
import java.util.ArrayList;
import java.util.List;

/** Rules for the blocks whose label is their kind. */
final class Labels {
    private Labels() {}

    static Diagnostic unknown(String key, Section.Labelled block, List<String> kinds) {
        String suggestion = Suggestions.didYouMean(block.label(), kinds);
        return Diagnostic.error(
                "Unknown " + key,
                "There is no " + key + " \"" + block.label() + "\"."
                        + (suggestion.isEmpty() ? " The kinds are " + String.join(", ", kinds) + "." : suggestion),
                block.range());
    }

    /** Where only one kind can hold, a later file's replaces an earlier file's. */
    static List<Section.Labelled> lastKind(String key, List<Section.Labelled> blocks, Problems problems) {
        List<Section.Labelled> kept = new ArrayList<>();
        for (Section.Labelled block : blocks) {
            Section.Labelled last = blocks.getLast();
            if (block.label().equals(last.label())) {
                kept.add(block);
            } else if (block.range().file().equals(last.range().file())) {
                problems.error(
                        "Repeated block",
                        "Only one " + key + " block is allowed here, and there is one on line "
                                + block.range().line() + ".",
                        last.range());
            } else {
                problems.add(Diagnostic.warning(
                        "Block not used",
                        key + " \"" + last.label() + "\" at " + last.range()
                                + " replaces this block. The two do not share their state.",
                        block.range()));
            }
        }
        return kept;
    }
}
