package dev.slipway.contracts.crypto;

/** A sealed value did not open. */
public final class BrokenSealException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    BrokenSealException(String context) {
        super("Cannot decrypt " + context + ": the key is wrong, or the data is damaged");
    }
}
