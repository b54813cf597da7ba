package dev.slipway.hcl.syntax;

import java.util.List;

/** A parsed file, and the liberties that it took. */
public record LooseResult(ParseResult result, List<Liberty.Use> liberties) {
    public LooseResult {
        liberties = List.copyOf(liberties);
    }
}
