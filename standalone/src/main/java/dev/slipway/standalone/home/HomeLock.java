package dev.slipway.standalone.home;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.slipway.standalone.machine.PrivateFiles;
import dev.slipway.standalone.machine.StartException;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One server's hold on a home, as locks on three bytes of {@code server.lock}. The kernel drops them when the process
 * ends, so they cannot go stale as a pid file can. The CLI tests the second and third: while they are held, {@code
 * server.pid} and {@code server.address} are this process's, and nothing else can be listening at that address.
 */
public final class HomeLock implements AutoCloseable {
    private static final long OWNED = 0;
    private static final long ALIVE = 1;
    private static final long READY = 2;
    private static final String PID_FILE = "server.pid";

    private final FileChannel channel;
    private final Path pidFile;
    private final Path addressFile;
    private @Nullable FileLock ready;

    private HomeLock(Home home, FileChannel channel) {
        this.channel = channel;
        this.pidFile = home.directory().resolve(PID_FILE);
        this.addressFile = home.directory().resolve("server.address");
    }

    public static HomeLock take(Home home) throws IOException {
        return takeIfFree(home)
                .orElseThrow(() ->
                        new StartException("A server is already running on " + home.directory() + describeOwner(home)
                                + ". End it with `slipway stop`, or set SLIPWAY_HOME to another directory."));
    }

    public static Optional<HomeLock> takeIfFree(Home home) throws IOException {
        FileChannel channel = FileChannel.open(home.directory().resolve("server.lock"), CREATE, WRITE);
        HomeLock lock = new HomeLock(home, channel);
        if (channel.tryLock(OWNED, 1, false) == null) {
            channel.close();
            return Optional.empty();
        }
        Files.deleteIfExists(lock.addressFile);
        PrivateFiles.write(lock.pidFile, Long.toString(ProcessHandle.current().pid()));
        channel.lock(ALIVE, 1, false);
        return Optional.of(lock);
    }

    private static String describeOwner(Home home) {
        try {
            return " (pid "
                    + Files.readString(home.directory().resolve(PID_FILE)).strip() + ")";
        } catch (IOException notWrittenYet) {
            return "";
        }
    }

    /** Tells clients that this process listens at the address. */
    public synchronized void announce(URI address) throws IOException {
        PrivateFiles.write(addressFile, address.toString());
        ready = channel.lock(READY, 1, false);
    }

    /** Takes the announcement back, which must happen before the port is free for another program. */
    public synchronized void withdraw() throws IOException {
        if (ready != null) {
            ready.release();
            ready = null;
        }
        Files.deleteIfExists(addressFile);
    }

    @Override
    public synchronized void close() throws IOException {
        try (channel) {
            withdraw();
            Files.deleteIfExists(pidFile);
        }
    }
}
