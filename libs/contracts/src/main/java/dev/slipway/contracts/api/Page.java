package dev.slipway.contracts.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Part of a list. Pass {@code next} as the {@code cursor} parameter for the rest; it is null on the last page. */
public record Page<T>(List<T> items, @Nullable String next) {}
