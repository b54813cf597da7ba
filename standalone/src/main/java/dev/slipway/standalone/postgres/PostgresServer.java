package dev.slipway.standalone.postgres;

import static java.util.Objects.requireNonNull;

import dev.slipway.standalone.machine.Loopback;
import dev.slipway.standalone.machine.Passwords;
import dev.slipway.standalone.machine.SearchPath;
import dev.slipway.standalone.machine.StartException;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * PostgreSQL on a free loopback port, behind a generated password. Between {@link #start} and {@link #close} it is
 * started again whenever it dies. After {@code close} it can be started again, at the same address. The caller sees to
 * it that a directory has one {@code PostgresServer} at a time: any other process found serving it is ended.
 */
public final class PostgresServer implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(PostgresServer.class.getName());
    private static final Duration RECOVERY_LIMIT = Duration.ofMinutes(5);
    private static final Duration LEFTOVER_LIMIT = Duration.ofSeconds(30);
    private static final List<String> SETTINGS = List.of(
            "listen_addresses=" + Loopback.HOST,
            "unix_socket_directories=",
            "fsync=on",
            "shared_buffers=32MB",
            "max_wal_size=256MB",
            "jit=off",
            // Files in the data directory are cleared after a kill, where segments in /dev/shm can be left behind.
            "dynamic_shared_memory_type=mmap",
            "log_line_prefix=",
            "log_checkpoints=off",
            "log_min_error_statement=panic");

    private final DataDirectory directory;
    private final Postmaster postmaster;
    private final Installation installation;
    private final SearchPath path;
    private final int port;
    private final String password;
    private volatile boolean wanted;
    private volatile @Nullable Process process;

    /** Finds the programs and picks the port. The directory is created by the first {@link #start}. */
    public PostgresServer(Path directory, Map<String, String> environment) throws IOException {
        this.directory = new DataDirectory(directory.toAbsolutePath());
        this.postmaster = new Postmaster(this.directory.data());
        this.installation = Installation.choose(environment, this.directory.data());
        this.path = SearchPath.of(environment);
        this.port = Loopback.freePort();
        this.password = this.directory.exists() ? this.directory.password() : Passwords.generate();
    }

    /** Ends the PostgreSQL that a killed process left serving the directory, and says whether there was one. */
    public static boolean endLeftover(Path directory) throws IOException, InterruptedException {
        return new Postmaster(new DataDirectory(directory.toAbsolutePath()).data()).end();
    }

    /** {@code postgresql://host:port/name}. With {@code jdbc:} before it, it is a JDBC URL. */
    public String url() {
        return "postgresql://" + Loopback.HOST + ":" + port + "/" + DataDirectory.DATABASE;
    }

    public String user() {
        return DataDirectory.USER;
    }

    public String password() {
        return password;
    }

    /** The address and the login, under the names that the state service reads. */
    public Map<String, String> serviceSettings() {
        return Map.of(
                "slipway.database.url", url(), "slipway.database.user", user(), "slipway.database.password", password);
    }

    public ProcessHandle process() {
        return requireNonNull(process, "PostgreSQL has not been started").toHandle();
    }

    /** Returns once PostgreSQL accepts connections. */
    public synchronized void start() throws IOException, InterruptedException {
        if (wanted) {
            throw new IllegalStateException("PostgreSQL is already running");
        }
        Account account = Account.choose(path);
        if (!directory.exists()) {
            directory.create(installation, account, password);
        }
        Process started = launch(account);
        wanted = true;
        Thread.ofPlatform().name("postgres-supervisor").daemon().start(() -> supervise(started, account));
    }

    /** For a short job, which a signal may end before it has closed this. */
    public void startUntilExit() throws IOException, InterruptedException {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            try {
                close();
            } catch (IOException e) {
                System.err.println("PostgreSQL did not stop: " + e.getMessage());
            }
        }));
        start();
    }

    @Override
    public synchronized void close() throws IOException {
        wanted = false;
        Process running = process;
        if (running == null) {
            return;
        }
        process = null;
        try {
            postmaster.end();
            if (!running.waitFor(5, TimeUnit.SECONDS)) {
                running.destroyForcibly();
            }
        } catch (InterruptedException e) {
            running.destroy();
            Thread.currentThread().interrupt();
        }
    }

    private Process launch(Account account) throws IOException, InterruptedException {
        long deadline = System.nanoTime() + LEFTOVER_LIMIT.toNanos();
        while (true) {
            if (postmaster.end()) {
                LOG.log(Level.INFO, "Ended the PostgreSQL that the last server left running");
            }
            account.takeOver(directory.root());
            Process started = command(account).start();
            process = started;
            started.getOutputStream().close();
            PostgresOutput output = new PostgresOutput(started);
            if (awaitReady(started)) {
                return started;
            }
            String cause = output.lastLines();
            // The workers of a killed postmaster hold its shared memory until they notice.
            boolean leftover =
                    cause.contains("shared memory block") || cause.contains("postmaster.pid\" already exists");
            if (!leftover || System.nanoTime() - deadline > 0) {
                throw new StartException("PostgreSQL did not start in " + directory.data() + ":\n" + cause);
            }
            Thread.sleep(200);
        }
    }

    private ProcessBuilder command(Account account) {
        List<String> arguments =
                new ArrayList<>(List.of("-D", directory.data().toString(), "-p", Integer.toString(port)));
        SETTINGS.forEach(setting -> arguments.addAll(List.of("-c", setting)));
        ProcessBuilder command = account.command(installation.program("postgres"), arguments);
        // In a session of its own, Ctrl-C does not take the database away from services that are still stopping.
        path.find("setsid").ifPresent(setsid -> command.command().addFirst(setsid.toString()));
        return command;
    }

    private boolean awaitReady(Process started) throws IOException, InterruptedException {
        long deadline = System.nanoTime() + RECOVERY_LIMIT.toNanos();
        while (!postmaster.isReady(started.pid())) {
            if (started.waitFor(10, TimeUnit.MILLISECONDS) || System.nanoTime() - deadline > 0) {
                return false;
            }
        }
        return true;
    }

    private void supervise(Process first, Account account) {
        try {
            Process watched = first;
            while (watched != null) {
                int status = watched.waitFor();
                // A stop that reaches both processes at once must not look like a crash.
                Thread.sleep(500);
                watched = restart(watched, status, account);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** The process to watch next, or null if the end of this one was asked for. */
    private synchronized @Nullable Process restart(Process ended, int status, Account account)
            throws InterruptedException {
        if (!ended.equals(process)) {
            return null;
        }
        LOG.log(Level.WARNING, "PostgreSQL ended with status {0}. Starting it again.", status);
        try {
            return launch(account);
        } catch (IOException | StartException e) {
            LOG.log(Level.ERROR, "{0}", e.getMessage());
            return process;
        }
    }
}
