package dev.slipway.configuration.decoding;

import dev.slipway.configuration.problems.Problems;
import dev.slipway.hcl.syntax.Block;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks the labels of blocks. */
final class Labels {
    private static final Pattern NAME =
            Pattern.compile("[\\p{L}\\p{Nl}_][\\p{L}\\p{Nl}\\p{Mn}\\p{Mc}\\p{Nd}\\p{Pc}-]*");

    private Labels() {}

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
                        "A name starts with a letter or an underscore, and holds only letters, digits, underscores and dashes.",
                        block.labelRanges().get(index));
                return false;
            }
        }
        return true;
    }
}
