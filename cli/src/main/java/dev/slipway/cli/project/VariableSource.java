package dev.slipway.cli.project;

/** A {@code -var} or a {@code -var-file}. Their order on the command line decides which wins. */
public sealed interface VariableSource {
    /** {@code NAME=VALUE} */
    record Pair(String text) implements VariableSource {
        @Override
        public String toString() {
            return "-var";
        }
    }

    /** A path, which starts at the working directory. */
    record File(String name) implements VariableSource {}
}
