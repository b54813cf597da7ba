package dev.slipway.cli.report;

import dev.slipway.cli.bundle.BundleContents;
import dev.slipway.cli.shell.Printable;
import dev.slipway.cli.shell.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What a user may not expect to be sent: files from elsewhere, and a directory so large that it takes a while. */
public final class BundleReport {
    private static final int MOST_FILES_LISTED = 20;
    private static final long MANY_BYTES = 32 << 20;
    private static final int MANY_FILES = 5000;

    private BundleReport() {}

    /** It is empty for a small directory that names nothing outside. */
    public static String render(BundleContents contents) {
        boolean large = contents.bytes() >= MANY_BYTES || contents.count() >= MANY_FILES;
        String size = "Sending " + Words.count(contents.count(), "file") + " in all, "
                + Math.ceilDiv(contents.bytes(), 1 << 20) + " MiB.\n";
        return outside(contents.outsideModules(), "module") + outside(contents.outside(), "file") + (large ? size : "");
    }

    private static String outside(List<Path> files, String noun) {
        if (files.isEmpty()) {
            return "";
        }
        StringBuilder text = new StringBuilder(
                "Sending " + Words.count(files.size(), noun) + " from outside the configuration's directory:\n");
        files.stream()
                .limit(MOST_FILES_LISTED)
                .forEach(file -> text.append("  " + Printable.line(file.toString()) + "\n"));
        files.stream()
                .skip(MOST_FILES_LISTED)
                .collect(Collectors.groupingBy(
                        file -> String.valueOf(file.getParent()), TreeMap::new, Collectors.counting()))
                .forEach((parent, count) -> text.append("  " + count + " more in " + Printable.line(parent) + "\n"));
        return text.toString();
    }
}
