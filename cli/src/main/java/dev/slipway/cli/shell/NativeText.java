package dev.slipway.cli.shell;

/**
 * Arguments, environment variables and file names, which Java decodes by the locale. In the C locale, which is what a
 * container or cron gives, it silently replaces every character outside ASCII.
 */
public final class NativeText {
    private static final String ENCODING = System.getProperty("sun.jnu.encoding", "UTF-8");

    private NativeText() {}

    /** Refuses text that the locale has changed, or would. It does not quote the text, which may be a secret. */
    public static void requireIntact(String text, String subject) {
        requireIntact(text, subject, ENCODING);
    }

    static void requireIntact(String text, String subject, String encoding) {
        if (!encoding.equals("UTF-8") && text.chars().anyMatch(character -> character > 0x7F)) {
            throw new CommandException(
                    subject + " has characters outside ASCII, which need a UTF-8 locale, and this one is " + encoding
                            + ". Set LC_ALL=C.UTF-8.");
        }
    }
}
