package dev.slipway.contracts.bundle;

/** Tells bytes that are packed or encrypted already. Deflating those gains nothing, and is slower than any other stage. */
public final class Packing {
    private static final int SAMPLES = 4096;

    /** Three times a value's even share. Random bytes all but never reach it, and text and programs far exceed it. */
    private static final int TOO_FREQUENT = 3 * SAMPLES / 256;

    private Packing() {}

    /** Judges by a sample from all over the first {@code length} bytes. */
    public static boolean isWorthwhile(byte[] bytes, int length) {
        if (length < SAMPLES) {
            return true;
        }
        int[] counts = new int[256];
        for (long sample = 0; sample < SAMPLES; sample++) {
            if (++counts[bytes[(int) (sample * length / SAMPLES)] & 0xff] >= TOO_FREQUENT) {
                return true;
            }
        }
        return false;
    }
}
