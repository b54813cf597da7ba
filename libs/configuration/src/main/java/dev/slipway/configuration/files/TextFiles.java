package dev.slipway.configuration.files;

import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.syntax.SourceText;
import dev.slipway.hcl.value.Text;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/** Reads configuration and variable files. Each method throws a {@link DiagnosticException} for one that is unfit. */
public final class TextFiles {
    private static final Pattern FIRST_LINE_ENDS_IN_CR = Pattern.compile("[^\\r\\n]*+\\r++[^\\n]");

    private TextFiles() {}

    /** What is in a directory of the bundle, other than directories, in order of name. */
    public static List<FileTree.Entry> in(FileTree tree, String directory) {
        return tree.children(directory).stream()
                .filter(entry -> entry.kind() != FileTree.Kind.DIRECTORY)
                .sorted(Comparator.comparing(FileTree.Entry::path, Text::compare))
                .toList();
    }

    public static String read(FileTree tree, FileTree.Entry entry, long limit) {
        String name = entry.path();
        if (entry.kind() == FileTree.Kind.BROKEN_LINK) {
            throw DiagnosticException.error(
                    "Broken link",
                    name + " is a link to " + entry.target() + ", which leads nowhere.",
                    SourceRange.startOf(name));
        }
        checkSize(name, entry.size(), limit);
        try {
            return decode(name, tree.read(name), limit);
        } catch (UncheckedIOException e) {
            throw DiagnosticException.error(
                    "Unreadable file", name + " cannot be read: " + e.getMessage(), SourceRange.startOf(name));
        }
    }

    public static String decode(String name, byte[] content, long limit) {
        checkSize(name, content.length, limit);
        String text = SourceText.decode(name, content);
        // HCL would take all that follows a comment as part of it, and an empty configuration destroys everything.
        if (!name.endsWith(".json") && FIRST_LINE_ENDS_IN_CR.matcher(text).lookingAt()) {
            throw DiagnosticException.error(
                    "Unsupported line ends",
                    "The lines of " + name + " end in a carriage return alone. Save it with LF or CRLF line ends.",
                    SourceRange.startOf(name));
        }
        return text;
    }

    private static void checkSize(String name, long size, long limit) {
        if (size > limit) {
            throw DiagnosticException.error(
                    "File too large",
                    name + " has " + size + " bytes, past the limit of " + limit + " for one configuration file.",
                    SourceRange.startOf(name));
        }
    }
}
