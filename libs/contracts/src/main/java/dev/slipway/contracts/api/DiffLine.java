package dev.slipway.contracts.api;

/**
 * A line of a changed value, as a plan shows it. A value's first line goes on from its name, and has its action.
 *
 * @param depth how many levels inside the value it is
 * @param action {@code none}, {@code create}, {@code update} or {@code delete}, for the symbol in front of it
 */
public record DiffLine(int depth, ChangeAction action, String text) {}
