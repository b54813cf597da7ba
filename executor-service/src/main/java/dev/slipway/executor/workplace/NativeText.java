package dev.slipway.executor.workplace;

import dev.slipway.executor.control.FailureException;

/** Paths, arguments and variables, which Java encodes by the locale. What that lacks would become a question mark. */
public final class NativeText {
    private static final String ENCODING = System.getProperty("sun.jnu.encoding", "UTF-8");

    private NativeText() {}

    /** Refuses text that the system would not get as it is. It does not quote the text, which may be a secret. */
    public static void check(String text, String subject) throws FailureException {
        if (text.indexOf('\0') >= 0) {
            throw new FailureException("bad_text", subject + " contains a NUL character.");
        }
        if (!ENCODING.equals("UTF-8") && text.chars().anyMatch(character -> character > 0x7F)) {
            throw new FailureException(
                    "bad_text",
                    subject + " has characters outside ASCII, but the executor's locale has the encoding " + ENCODING
                            + ". Start it with LC_ALL=C.UTF-8.");
        }
    }
}
