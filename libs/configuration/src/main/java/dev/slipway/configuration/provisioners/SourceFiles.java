package dev.slipway.configuration.provisioners;

import dev.slipway.configuration.files.FileTree;
import dev.slipway.configuration.files.Workspace;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds the files that provisioners name. Each path is looked at once, however many instances name it. */
public final class SourceFiles {
    private static final int MOST_LINKS_SHOWN = 10;

    private final Workspace workspace;
    private final boolean live;
    private final Map<String, Optional<FileTree.Entry>> entries;
    private final Map<String, List<FileTree.Entry>> brokenLinks = new HashMap<>();

    record Found(String path, String name, boolean contentsOnly) {}

    public SourceFiles(Workspace workspace) {
        this(workspace, false, new HashMap<>());
    }

    private SourceFiles(Workspace workspace, boolean live, Map<String, Optional<FileTree.Entry>> entries) {
        this.workspace = workspace;
        this.live = live;
        this.entries = entries;
    }

    /** For a provisioner that follows local work, which may yet make or change any file that it names. */
    public SourceFiles afterLocalWork() {
        return new SourceFiles(workspace, true, entries);
    }

    boolean live() {
        return live;
    }

    Optional<Found> source(Value written, SourceRange range, Settings settings) {
        return find("source", written, range, settings).flatMap(entry -> {
            String text = written.asString();
            boolean contentsOnly = text.endsWith("/") || text.endsWith("/.") || text.equals(".");
            if (!live && entry.kind() == FileTree.Kind.FILE && contentsOnly) {
                settings.report(Diagnostic.error("Invalid source", written + " is a file, not a directory.", range));
                return Optional.empty();
            }
            List<FileTree.Entry> broken = entry.kind() == FileTree.Kind.FILE ? List.of() : brokenLinksIn(entry.path());
            if (!broken.isEmpty()) {
                settings.report(Diagnostic.error("Broken link", describe(written, entry.path(), broken), range));
                return Optional.empty();
            }
            String absolute = workspace.absolutePath(entry.path());
            return Optional.of(
                    new Found(entry.path(), absolute.substring(absolute.lastIndexOf('/') + 1), contentsOnly));
        });
    }

    Optional<String> script(Value written, SourceRange range, Settings settings) {
        return find("script", written, range, settings).flatMap(entry -> {
            if (entry.kind() == FileTree.Kind.DIRECTORY) {
                settings.report(Diagnostic.error("Invalid script", written + " is a directory, not a file.", range));
                return Optional.empty();
            }
            return Optional.of(entry.path());
        });
    }

    private Optional<FileTree.Entry> find(String role, Value written, SourceRange range, Settings settings) {
        if (written.asString().isEmpty()) {
            settings.report(Diagnostic.error("Invalid " + role, "The path is empty.", range));
            return Optional.empty();
        }
        Optional<FileTree.Entry> entry =
                entries.computeIfAbsent(workspace.bundlePath(written.asString()), workspace.tree()::entry);
        if (live) {
            // It was looked up all the same, so that the CLI bundles an outside file that exists already.
            return Optional.of(
                    new FileTree.Entry(workspace.bundlePath(written.asString()), FileTree.Kind.FILE, 0, null));
        }
        if (entry.isEmpty()) {
            settings.report(Diagnostic.error(
                    "Missing " + role,
                    "There is no file at " + written + ". A relative path starts at the configuration's directory.",
                    range));
        } else if (entry.get().kind() == FileTree.Kind.BROKEN_LINK) {
            String target = written.isSensitive() ? "" : " to " + entry.get().target() + ",";
            settings.report(
                    Diagnostic.error("Broken link", written + " is a link" + target + " which leads nowhere.", range));
            return Optional.empty();
        }
        return entry;
    }

    private List<FileTree.Entry> brokenLinksIn(String directory) {
        return brokenLinks.computeIfAbsent(
                directory,
                path -> workspace.below(path).stream()
                        .filter(entry -> entry.kind() == FileTree.Kind.BROKEN_LINK)
                        .toList());
    }

    private static String describe(Value written, String directory, List<FileTree.Entry> broken) {
        int start = directory.isEmpty() ? 0 : directory.length() + 1;
        String links = broken.stream()
                .limit(MOST_LINKS_SHOWN)
                .map(link -> link.path().substring(start) + " -> " + link.target())
                .collect(Collectors.joining(", "));
        String rest = broken.size() > MOST_LINKS_SHOWN ? " and " + (broken.size() - MOST_LINKS_SHOWN) + " more" : "";
        return "The directory " + written + " holds links that lead nowhere: " + links + rest + ".";
    }
}
