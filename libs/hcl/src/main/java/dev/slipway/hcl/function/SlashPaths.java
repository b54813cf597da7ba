package dev.slipway.hcl.function;

import java.util.ArrayList;
import java.util.List;

/** Paths as text with forward slashes, so that results do not depend on the machine that evaluates them. */
public final class SlashPaths {
    private SlashPaths() {}

    /** The shortest path that means the same: no {@code .}, no doubled slash, and {@code ..} only at the start. */
    public static String clean(String path) {
        boolean rooted = path.startsWith("/");
        List<String> kept = new ArrayList<>();
        for (String segment : path.split("/", -1)) {
            if (segment.equals("..") && !kept.isEmpty() && !kept.getLast().equals("..")) {
                kept.removeLast();
            } else if (!segment.isEmpty() && !segment.equals(".") && !(rooted && segment.equals(".."))) {
                kept.add(segment);
            }
        }
        return !rooted && kept.isEmpty() ? "." : (rooted ? "/" : "") + String.join("/", kept);
    }

    static String directory(String path) {
        return clean(path.substring(0, path.lastIndexOf('/') + 1));
    }

    static String base(String path) {
        int end = path.length();
        while (end > 0 && path.charAt(end - 1) == '/') {
            end--;
        }
        if (end == 0) {
            return path.isEmpty() ? "." : "/";
        }
        return path.substring(path.lastIndexOf('/', end - 1) + 1, end);
    }
}
