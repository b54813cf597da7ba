package dev.slipway.cli.commands;

import dev.slipway.cli.project.VariableSource;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** {@code -var} and {@code -var-file}, in the order given. */
public final class VariableOptions {
    private final List<VariableSource> sources = new ArrayList<>();

    @Option(names = "-var", paramLabel = "NAME=VALUE", description = "Set a variable. May be repeated.")
    void addPair(String text) {
        sources.add(new VariableSource.Pair(text));
    }

    @Option(names = "-var-file", paramLabel = "FILE", description = "Read variables from a file. May be repeated.")
    void addFile(String name) {
        sources.add(new VariableSource.File(name));
    }

    public List<VariableSource> sources() {
        return List.copyOf(sources);
    }
}
