package dev.slipway.cli.bundle;

import dev.slipway.cli.shell.CommandException;
import dev.slipway.configuration.files.FileTree;
import dev.slipway.configuration.files.Workspace;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/** What goes into a bundle, in order of path. It is within the limits that can be checked before packing. */
public final class BundleContents {
    private final List<DiskEntry> entries;
    private final List<DiskEntry> modules;
    private final BundleLimits limits;
    private final long bytes;

    BundleContents(Path root, List<DiskEntry> entries, List<DiskEntry> modules, BundleLimits limits) {
        if (entries.size() > limits.files()) {
            throw tooManyFiles(root, entries, limits.files());
        }
        this.bytes = entries.stream().mapToLong(DiskEntry::size).sum();
        if (bytes > limits.unpackedBytes()) {
            throw new CommandException("The bundle's files take " + Math.ceilDiv(bytes, 1 << 20)
                    + " MiB, past the limit of "
                    + (limits.unpackedBytes() >> 20) + " MiB (" + BundleLimits.UNPACKED + "). The largest part is "
                    + largestPart(root, entries, DiskEntry::size) + ".");
        }
        this.entries = entries;
        this.modules = modules;
        this.limits = limits;
    }

    /** The directories of the modules that are sent whole from outside the configuration's directory. */
    public List<Path> outsideModules() {
        return modules.stream()
                .filter(module -> Workspace.isOutside(module.path()))
                .map(DiskEntry::file)
                .toList();
    }

    /** The other files and links from outside the configuration's directory. */
    public List<Path> outside() {
        return entries.stream()
                .filter(entry -> Workspace.isOutside(entry.path()) && entry.kind() != FileTree.Kind.DIRECTORY)
                .filter(entry ->
                        modules.stream().noneMatch(module -> entry.file().startsWith(module.file())))
                .map(DiskEntry::file)
                .toList();
    }

    /** The size of the files before packing. */
    public long bytes() {
        return bytes;
    }

    /** How many files, directories and links there are. */
    public int count() {
        return entries.size();
    }

    /** Writes the bundle as a tar.gz, and leaves {@code out} open. */
    public void writeTo(OutputStream out) throws IOException {
        Archive.write(entries, limits.packedBytes(), out);
    }

    static CommandException tooManyFiles(Path top, List<DiskEntry> entries, long limit) {
        return new CommandException(
                "The bundle has more than " + limit + " files, which is the limit (" + BundleLimits.FILES
                        + "). The largest part is " + largestPart(top, entries, entry -> 1)
                        + ". Keep the configuration in a directory of its own.");
    }

    private static Path largestPart(Path top, List<DiskEntry> entries, ToLongFunction<DiskEntry> weight) {
        Map<Path, Long> parts = new TreeMap<>();
        for (DiskEntry entry : entries) {
            Path file = entry.file();
            Path part = file.startsWith(top) ? top.resolve(top.relativize(file).getName(0)) : file;
            parts.merge(part, weight.applyAsLong(entry), Long::sum);
        }
        return Collections.max(parts.entrySet(), Map.Entry.comparingByValue()).getKey();
    }
}
