package dev.slipway.cli.bundle;

import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.NativeText;
import dev.slipway.cli.shell.Words;
import dev.slipway.configuration.files.FileTree;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Lists what a directory holds, following links. */
final class TreeWalk {
    private static final Set<String> TOOL_DIRECTORIES = Set.of(".git", ".terraform", ".slipway");

    private final DiskEntry start;
    private final boolean asked;
    private final long limit;
    private final List<DiskEntry> found = new ArrayList<>();
    private final Set<Path> ancestors = new HashSet<>();

    private TreeWalk(DiskEntry start, boolean asked, long limit) {
        this.start = start;
        this.asked = asked;
        this.limit = limit;
    }

    /** A module is sent whether or not its files are needed, so tools' directories and the unreadable are passed over. */
    static List<DiskEntry> module(DiskEntry directory, BundleLimits limits) {
        return below(directory, new TreeWalk(directory, /* asked= */ false, limits.files()));
    }

    /** A directory that the configuration names must be whole. */
    static List<DiskEntry> named(DiskEntry directory, BundleLimits limits) {
        return below(directory, new TreeWalk(directory, /* asked= */ true, limits.files()));
    }

    static boolean isInToolDirectory(String path) {
        return Arrays.stream(path.split("/", -1)).anyMatch(TOOL_DIRECTORIES::contains);
    }

    private static List<DiskEntry> below(DiskEntry directory, TreeWalk walk) {
        try {
            walk.descend(directory);
        } catch (IOException e) {
            throw unreadable(directory, e);
        }
        return walk.found;
    }

    static List<DiskEntry> children(DiskEntry directory) {
        try {
            return new TreeWalk(directory, /* asked= */ false, Long.MAX_VALUE).list(directory);
        } catch (IOException e) {
            throw unreadable(directory, e);
        }
    }

    private void descend(DiskEntry directory) throws IOException {
        Path real = directory.file().toRealPath();
        ancestors.add(real);
        for (DiskEntry child : list(directory)) {
            if (child.kind() != FileTree.Kind.DIRECTORY) {
                add(child);
            } else if (Files.isSymbolicLink(child.file())
                    && holdsAnAncestor(child.file().toRealPath())) {
                // Following it would never end. Like a broken link, it matters only if something uses it.
                add(DiskEntry.brokenLink(child.path(), child.file()));
            } else if (asked || (Files.isReadable(child.file()) && Files.isExecutable(child.file()))) {
                add(child);
                descend(child);
            }
        }
        ancestors.remove(real);
    }

    private boolean holdsAnAncestor(Path directory) {
        return ancestors.stream().anyMatch(ancestor -> ancestor.startsWith(directory));
    }

    private List<DiskEntry> list(DiskEntry directory) throws IOException {
        List<DiskEntry> children = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(directory.file())) {
            for (Path file : files) {
                String name = file.getFileName().toString();
                checkName(name, file);
                String path = directory.path().isEmpty() ? name : directory.path() + "/" + name;
                if (asked ? !Downloads.isLeftover(path) : !TOOL_DIRECTORIES.contains(name)) {
                    read(path, file).ifPresent(children::add);
                }
            }
        } catch (DirectoryIteratorException e) {
            throw e.getCause();
        }
        children.sort(Comparator.comparing(DiskEntry::path));
        return children;
    }

    /** A name that cannot be decoded would reach a host changed. That does no harm to a stray file that nothing uses. */
    private void checkName(String name, Path file) {
        NativeText.requireIntact(name, "The name of " + file);
        if (asked && !file.resolveSibling(name).equals(file)) {
            throw new CommandException("The name of " + file + " is not valid UTF-8. Rename it.");
        }
    }

    private Optional<DiskEntry> read(String path, Path file) throws IOException {
        try {
            return DiskEntry.read(path, file);
        } catch (AccessDeniedException denied) {
            if (asked) {
                throw denied;
            }
            return Optional.empty();
        }
    }

    private void add(DiskEntry entry) {
        if (!asked && entry.kind() == FileTree.Kind.FILE && !Files.isReadable(entry.file())) {
            return;
        }
        found.add(entry);
        if (found.size() > limit) {
            throw BundleContents.tooManyFiles(start.file(), found, limit);
        }
    }

    private static CommandException unreadable(DiskEntry directory, IOException failure) {
        String file = failure instanceof java.nio.file.FileSystemException named && named.getFile() != null
                ? named.getFile()
                : directory.file().toString();
        return new CommandException("Cannot read " + file + ": " + Words.reason(failure) + ".", failure);
    }
}
