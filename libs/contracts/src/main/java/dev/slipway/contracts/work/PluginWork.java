package dev.slipway.contracts.work;

/** A question to a plugin that needs no {@code provider} block, and changes nothing. */
public sealed interface PluginWork extends Work permits DescribePlugin, CallFunctions {
    Plugin plugin();
}
