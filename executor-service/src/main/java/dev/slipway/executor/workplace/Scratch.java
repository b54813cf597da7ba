package dev.slipway.executor.workplace;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.slipway.contracts.bundle.Modes;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * This executor's private directory of workspaces. It is locked for as long as the process lives, so another executor
 * can tell what a killed one left behind, which may hold secrets.
 */
final class Scratch implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(Scratch.class);
    private static final String PREFIX = "slipway-workspaces-";
    private static final String LOCK = "lock";

    private record Held(Path directory, FileChannel lock) {}

    private final Path parent;
    private @Nullable Held held;

    Scratch(Path parent) {
        this.parent = parent;
    }

    synchronized Path newDirectory() throws IOException {
        return Files.createTempDirectory(own(), "run-");
    }

    /** Removes the directories of this user's dead executors. */
    synchronized void sweep() throws IOException {
        Path own = own();
        UserPrincipal user = Files.getOwner(own);
        try (DirectoryStream<Path> all = Files.newDirectoryStream(parent, PREFIX + "*")) {
            for (Path other : all) {
                if (!other.equals(own) && isAbandoned(other, user)) {
                    delete(other);
                }
            }
        }
    }

    @Override
    public synchronized void close() throws IOException {
        if (held != null) {
            delete(held.directory());
            held.lock().close();
            held = null;
        }
    }

    /** Follows no link, and gets into directories that a command made read-only. */
    static void delete(Path tree) {
        try {
            deleteTree(tree);
        } catch (IOException e) {
            LOG.warnf("Cannot remove %s: %s", tree, e);
        }
    }

    private static void deleteTree(Path path) throws IOException {
        if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
            Files.setPosixFilePermissions(path, Modes.permissions(0700));
            try (DirectoryStream<Path> children = Files.newDirectoryStream(path)) {
                for (Path child : children) {
                    deleteTree(child);
                }
            }
        }
        Files.deleteIfExists(path);
    }

    private Path own() throws IOException {
        // A cleaner of temporary files may have taken it.
        if (held == null || !Files.isDirectory(held.directory())) {
            close();
            Path directory = Files.createTempDirectory(Files.createDirectories(parent), PREFIX);
            // The lock gets its name only once it is held, so that no sweep takes a new directory for a dead one.
            Path unnamed = directory.resolve(LOCK + ".new");
            FileChannel lock = FileChannel.open(unnamed, CREATE_NEW, WRITE);
            var unused = lock.lock();
            Files.move(unnamed, directory.resolve(LOCK));
            held = new Held(directory, lock);
        }
        return held.directory();
    }

    private static boolean isAbandoned(Path directory, UserPrincipal user) {
        try {
            if (!Files.isDirectory(directory, NOFOLLOW_LINKS)
                    || !Files.getOwner(directory, NOFOLLOW_LINKS).equals(user)) {
                return false;
            }
            try (FileChannel lock = FileChannel.open(directory.resolve(LOCK), WRITE)) {
                return lock.tryLock() != null;
            }
        } catch (IOException | OverlappingFileLockException e) {
            return false;
        }
    }
}
