package dev.slipway.contracts.work;

import java.util.List;

/** Asks a provider to read some instances of one data source, whose configurations are wholly known. */
public record ReadData(String provider, String type, List<String> configurations) implements Work {}
