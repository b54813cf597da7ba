package dev.slipway.executor.ssh.job;

import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.files.Workspace;
import dev.slipway.contracts.bundle.BundleEntry;
import dev.slipway.contracts.bundle.Modes;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.control.Reasons;
import dev.slipway.executor.control.StoppedException;
import dev.slipway.executor.ssh.journal.Payload;
import dev.slipway.executor.ssh.journal.Staging;
import dev.slipway.executor.workplace.Workplace;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A step's files as local work has left them in the run's directory. Links are followed, as for a bundle. */
final class LiveSources implements Sources {
    private static final int MOST_ENTRIES = 50_000;

    private final Workplace place;
    private final Map<String, Path> found = new HashMap<>();
    private @Nullable String fault;

    LiveSources(Workplace place) {
        this.place = place;
    }

    @Override
    public BundleEntry find(String path) throws FailureException {
        BundleEntry entry = entry(path, place.locate(path));
        Sources.refuseBrokenLink(entry);
        return entry;
    }

    @Override
    public List<BundleEntry> below(String directory) throws FailureException {
        Path root = place.locate(directory);
        Path reserved = place.directory().resolve(Workspace.RESERVED);
        List<Path> files;
        try (Stream<Path> walk = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
            files = walk.skip(1)
                    .filter(file -> !file.startsWith(reserved))
                    .limit(MOST_ENTRIES + 1)
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw unreadable(directory, Reasons.of(e));
        } catch (UncheckedIOException e) {
            throw unreadable(directory, Reasons.of(requireNonNull(e.getCause())));
        }
        if (files.size() > MOST_ENTRIES) {
            throw unreadable(directory, "It holds more than " + MOST_ENTRIES + " files and directories");
        }
        List<BundleEntry> entries = new ArrayList<>();
        for (Path file : files) {
            entries.add(entry((directory.isEmpty() ? "" : directory + "/") + root.relativize(file), file));
        }
        return entries;
    }

    @Override
    public Payload payload(BundleEntry file) {
        return new Payload(file.size(), () -> new Announced(file));
    }

    @Override
    public Staging.Outcome launchIfSound(Staging staging, String request)
            throws IOException, StoppedException, InterruptedException {
        return fault == null ? staging.launch(request) : new Staging.Outcome.Failed(fault);
    }

    private BundleEntry entry(String path, Path file) throws FailureException {
        try {
            if (Files.isSymbolicLink(file) && !Files.exists(file)) {
                String target = Files.readSymbolicLink(file).toString();
                return new BundleEntry(path, BundleEntry.Kind.BROKEN_LINK, 0, 0, 0, target);
            }
            PosixFileAttributes attributes = Files.readAttributes(file, PosixFileAttributes.class);
            if (attributes.isOther()) {
                throw unreadable(path, "It is neither a file nor a directory");
            }
            if (!Files.isReadable(file)) {
                throw unreadable(path, "Permission denied");
            }
            found.put(path, file);
            BundleEntry.Kind kind = attributes.isDirectory() ? BundleEntry.Kind.DIRECTORY : BundleEntry.Kind.FILE;
            return new BundleEntry(path, kind, Modes.of(attributes.permissions()), 0, attributes.size(), null);
        } catch (IOException e) {
            throw unreadable(path, Reasons.of(e));
        }
    }

    private static FailureException unreadable(String path, String reason) {
        return new FailureException(
                "source_missing", "Cannot read " + shown(path) + " after the run's local work: " + reason + ".");
    }

    private static String shown(String path) {
        if (path.isEmpty()) {
            return "the run's directory";
        }
        return Workspace.isOutside(path) ? path.substring(Workspace.OUTSIDE.length()) : path;
    }

    /** Gives exactly the size that the host was told, which would otherwise wait for ever, and notes any fault. */
    private final class Announced extends InputStream {
        private final BundleEntry file;
        private InputStream content = InputStream.nullInputStream();
        private long left;

        Announced(BundleEntry file) {
            this.file = file;
            this.left = file.size();
            try {
                content = new FileInputStream(
                        requireNonNull(found.get(file.path())).toFile());
            } catch (IOException e) {
                changed();
            }
        }

        @Override
        public int read() {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        @Override
        public int read(byte[] into, int offset, int length) {
            if (left == 0) {
                return length == 0 ? 0 : -1;
            }
            int count = (int) Math.min(length, left);
            left -= count;
            Arrays.fill(into, offset, offset + count, (byte) 0);
            try {
                if (content.readNBytes(into, offset, count) < count || (left == 0 && content.read() >= 0)) {
                    changed();
                }
            } catch (IOException e) {
                changed();
            }
            return count;
        }

        @Override
        public void close() throws IOException {
            content.close();
        }

        private void changed() {
            fault = shown(file.path()) + " changed while it was being sent.";
        }
    }
}
