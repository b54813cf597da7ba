package dev.slipway.cli.bundle;

import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.NativeText;
import dev.slipway.cli.shell.Words;
import dev.slipway.configuration.files.FileTree;
import dev.slipway.configuration.files.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The disk, seen as the bundle that is about to be made of it. It notes each path that a configuration asks for, which
 * is how the files outside the configuration's directory are found.
 */
public final class DiskTree implements FileTree {
    private final Path root;
    private final BundleLimits limits;
    private final Map<String, DiskEntry> named = new HashMap<>();
    private final Map<String, List<DiskEntry>> walked = new HashMap<>();
    private final Set<String> modules = new TreeSet<>();

    public DiskTree(Path root, BundleLimits limits) {
        this.root = root;
        this.limits = limits;
    }

    @Override
    public Optional<Entry> entry(String path) {
        return find(path).map(DiskEntry::entry);
    }

    @Override
    public List<Entry> below(String directory) {
        return walk(directory).stream().map(DiskEntry::entry).toList();
    }

    @Override
    public List<Entry> children(String directory) {
        List<DiskEntry> children = directory(directory).map(TreeWalk::children).orElse(List.of());
        if (!directory.isEmpty()) {
            modules.add(directory);
        }
        return children.stream().map(DiskEntry::entry).toList();
    }

    @Override
    public byte[] read(String path) {
        Path file = find(path).map(DiskEntry::file).orElseGet(() -> locate(path));
        try {
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    /** The directories of the configuration and of its modules, and whatever else has been asked for so far. */
    public BundleContents contents() {
        NavigableMap<String, DiskEntry> entries = new TreeMap<>(named);
        walk("");
        walked.values().forEach(tree -> tree.forEach(entry -> entries.putIfAbsent(entry.path(), entry)));
        List<DiskEntry> wholeModules = modules.stream()
                .filter(path -> Workspace.isOutside(path) || TreeWalk.isInToolDirectory(path))
                .flatMap(path -> directory(path).stream())
                // One that holds the configuration is often a whole repository. Its files go only if they are named.
                .filter(module -> !root.startsWith(module.file()))
                .toList();
        wholeModules.forEach(
                module -> TreeWalk.module(module, limits).forEach(entry -> entries.putIfAbsent(entry.path(), entry)));
        entries.remove("");
        // A link back to a parent directory is not walked, yet a file may be named through it.
        entries.values()
                .removeIf(entry -> entry.kind() == Kind.BROKEN_LINK
                        && !entries.subMap(entry.path() + "/", entry.path() + (char) ('/' + 1))
                                .isEmpty());
        return new BundleContents(root, List.copyOf(entries.values()), wholeModules, limits);
    }

    private List<DiskEntry> walk(String directory) {
        return walked.computeIfAbsent(
                directory,
                path -> directory(path)
                        .map(found -> path.isEmpty() ? TreeWalk.module(found, limits) : TreeWalk.named(found, limits))
                        .orElse(List.of()));
    }

    private Optional<DiskEntry> directory(String path) {
        return find(path).filter(entry -> entry.kind() == Kind.DIRECTORY);
    }

    private Optional<DiskEntry> find(String path) {
        DiskEntry known = named.get(path);
        if (known != null) {
            return Optional.of(known);
        }
        try {
            Optional<DiskEntry> entry = DiskEntry.read(path, locate(path));
            entry.ifPresent(found -> named.put(path, found));
            return entry;
        } catch (InvalidPathException noSuchName) {
            NativeText.requireIntact(path, "The path " + path);
            return Optional.empty();
        } catch (IOException e) {
            throw unreadable(locate(path), e);
        }
    }

    private Path locate(String path) {
        return Workspace.isOutside(path)
                ? Path.of("/" + path.substring(Workspace.OUTSIDE.length()))
                : root.resolve(path);
    }

    static CommandException unreadable(Path file, IOException failure) {
        return new CommandException("Cannot read " + file + ": " + Words.reason(failure) + ".", failure);
    }
}
