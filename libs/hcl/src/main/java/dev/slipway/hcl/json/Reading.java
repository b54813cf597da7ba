package dev.slipway.hcl.json;

/** What the strings in an argument's JSON value are. */
public enum Reading {
    /** Templates, with interpolations and directives. */
    TEMPLATE,
    /** Text as it stands. */
    LITERAL,
    /** Native expressions that are looked at rather than evaluated: references, keywords and types. */
    EXPRESSION
}
