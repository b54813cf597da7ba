package dev.slipway.executor.workplace;

import dev.slipway.configuration.files.Workspace;
import dev.slipway.contracts.bundle.Bundle;
import dev.slipway.contracts.bundle.BundleEntry;
import dev.slipway.contracts.bundle.Modes;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.control.Reasons;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run's copy of its bundle on this executor. It is unpacked when a step first needs it. */
final class RunWorkspace {
    /** A directory that its owner may not write could be neither filled nor removed. */
    private static final int OWNER_ACCESS = 0700;

    private final Scratch scratch;
    private final Lock unpacking = new ReentrantLock();
    private volatile @Nullable Path root;
    private @Nullable Workplace ready;

    RunWorkspace(Scratch scratch) {
        this.scratch = scratch;
    }

    Workplace open(Path callersDirectory, Map<String, String> environment, @Nullable Supplier<Bundle> bundle)
            throws FailureException, InterruptedException {
        unpacking.lockInterruptibly();
        try {
            if (ready == null) {
                remove();
                Path mirror = scratch.newDirectory();
                root = mirror;
                Workplace place = new Workplace(callersDirectory, mirror, environment);
                Files.createDirectories(place.directory());
                if (bundle != null) {
                    unpack(bundle.get(), place);
                }
                ready = place;
            }
            return ready;
        } catch (IOException e) {
            throw new FailureException(
                    "workspace_failed", "The executor cannot unpack the run's files: " + Reasons.of(e) + ".");
        } finally {
            unpacking.unlock();
        }
    }

    void remove() {
        Path unpacked = root;
        if (unpacked != null) {
            Scratch.delete(unpacked);
        }
    }

    /** No link is made, so no entry can lead a later one out of the workspace. */
    private static void unpack(Bundle bundle, Workplace place) throws IOException, FailureException {
        for (BundleEntry entry : bundle.below("")) {
            NativeText.check(entry.path(), "The name of one of the run's files");
            Path target = place.mirrored(place.original(entry.path()));
            if (entry.kind() == BundleEntry.Kind.FILE) {
                Files.createDirectories(target.resolveSibling(""));
                Files.deleteIfExists(target);
                try (InputStream content = bundle.open(entry)) {
                    Files.copy(content, target);
                }
                Files.setPosixFilePermissions(target, Modes.permissions(entry.mode()));
            } else if (entry.kind() == BundleEntry.Kind.DIRECTORY && !isScaffolding(entry.path())) {
                Files.createDirectories(target);
                Files.setPosixFilePermissions(target, Modes.permissions(entry.mode() | OWNER_ACCESS));
            }
        }
    }

    private static boolean isScaffolding(String path) {
        return path.equals(Workspace.RESERVED) || path.equals(Workspace.OUTSIDE);
    }
}
