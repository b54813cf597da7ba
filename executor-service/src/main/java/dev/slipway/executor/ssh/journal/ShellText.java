package dev.slipway.executor.ssh.journal;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes users' text so that a POSIX shell takes it as text. */
public final class ShellText {
    private static final Pattern HOME = Pattern.compile("~([A-Za-z0-9_][A-Za-z0-9._-]*)?(?:/(.*))?", Pattern.DOTALL);

    private ShellText() {}

    public static String quote(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }

    /** A word for a path on the host. Only a leading {@code ~} has a meaning, and a relative path starts at home. */
    public static String path(String path) {
        if (path.startsWith("/")) {
            return quote(path);
        }
        Matcher home = HOME.matcher(path);
        if (!home.matches()) {
            return "\"$HOME\"/" + quote(path);
        }
        String start = home.group(1) == null ? "\"$HOME\"" : "~" + home.group(1);
        return start + "/" + quote(Objects.requireNonNullElse(home.group(2), ""));
    }

    /** A word that makes {@code printf} write exactly these bytes. */
    static String format(byte[] bytes) {
        StringBuilder format = new StringBuilder(bytes.length + 16).append('\'');
        for (int i = 0; i < bytes.length; i++) {
            int unit = bytes[i] & 0xff;
            if (unit == '%' || unit == '\\') {
                format.append((char) unit).append((char) unit);
            } else if (unit < ' ' || unit > '~' || unit == '\'' || (unit == '-' && i == 0)) {
                format.append('\\').append(unit >> 6).append((unit >> 3) & 7).append(unit & 7);
            } else {
                format.append((char) unit);
            }
        }
        return format.append('\'').toString();
    }
}
