package dev.slipway.configuration.legacy;

/** Which versions of Terraform could read a directory. It decides what {@code ["${list}"]} means there. */
public enum Age {
    /** It has something that came after 0.11. */
    MODERN,
    /** Both 0.11 and today's could. */
    EITHER,
    /** It has nothing that came after 0.11, and something that today's refuses. */
    OLDER
}
