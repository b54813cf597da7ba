package dev.slipway.contracts.work;

import java.util.List;

/** Finds a plugin, and asks for the schemas of some of its types. */
public record DescribePlugin(Plugin plugin, List<String> resources, List<String> dataSources) implements PluginWork {}
