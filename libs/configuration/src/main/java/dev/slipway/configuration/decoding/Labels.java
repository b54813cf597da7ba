package dev.slipway.configuration.decoding;

import dev.slipway.configuration.problems.Problems;
import dev.slipway.hcl.syntax.Block;
import dev.slipway.hcl.syntax.Body;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks the labels of blocks. */
final class Labels {
    private static final Pattern NAME =
            Pattern.compile("[\\p{L}\\p{Nl}_][\\p{L}\\p{Nl}\\p{Mn}\\p{Mc}\\p{Nd}\\p{Pc}-]*");

    static final String RULE =
            "A name starts with a letter or an underscore, and holds only letters, digits, underscores and dashes.";

    private Labels() {}

    /** The first block of a type that may occur once and has no labels. Any other is reported. */
    static Optional<Block> single(Body body, String type, Problems problems) {
        List<Block> blocks = body.blocksOfType(type);
        blocks.stream()
                .skip(1)
                .forEach(duplicate -> problems.error(
                        "Duplicate " + type + " block",
                        "There is already a " + type + " block at "
                                + blocks.getFirst().headerRange() + ".",
                        duplicate.headerRange()));
        blocks.forEach(block -> check(block, problems));
        return blocks.stream().findFirst();
    }

    /** Whether the block has exactly one label for each meaning, each of them a name. If not, it is reported. */
    static boolean check(Block block, Problems problems, String... meanings) {
        if (block.labels().size() != meanings.length) {
            String form =
                    Stream.of(meanings).map(meaning -> " \"" + meaning + "\"").collect(Collectors.joining());
            problems.error(
                    "Wrong number of labels",
                    "This block is written as: " + block.type() + form + " { ... }",
                    block.headerRange());
            return false;
        }
        for (int index = 0; index < meanings.length; index++) {
            if (!NAME.matcher(block.labels().get(index)).matches()) {
                problems.error(
                        "Invalid " + block.type() + " " + meanings[index],
                        RULE,
                        block.labelRanges().get(index));
                return false;
            }
        }
        return true;
    }
}
