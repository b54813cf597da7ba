package dev.slipway.contracts.tasks;

import java.util.List;

/**
 * One task of a configuration.
 *
 * @param listed the deprecated {@code services} list. The spec has its names too, as its condition or as its module input,
 *     and these entries take the place of that block.
 */
public record TaskSource(TaskSpec spec, List<ListedService> listed, Placement placement) {}
