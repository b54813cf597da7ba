package dev.slipway.configuration.decoding;

import dev.slipway.configuration.blocks.Backend;
import dev.slipway.configuration.blocks.Node;
import dev.slipway.configuration.blocks.Variable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the files of one directory declare, each kind in the order of file name and line. */
public record ModuleBlocks(
        Map<String, Variable> variables,
        List<Node> nodes,
        @Nullable Backend backend) {}
