package dev.slipway.hcl.diagnostic;

/**
 * A place in a source text.
 *
 * @param line counted from 1
 * @param column counted from 1, in code points
 * @param offset the index into the decoded text, which has no byte order mark
 */
public record Position(int line, int column, int offset) {}
