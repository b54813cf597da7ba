package dev.slipway.cli.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The server of {@code SLIPWAY_HOME}, which a command starts when it needs one. */
public final class LocalServer {
    /** Where the server listens, and its admin token. */
    public record Endpoint(URI address, String token) {
        @Override
        public String toString() {
            return address.toString();
        }
    }

    private static final Duration START_LIMIT = Duration.ofMinutes(10);
    private static final Duration STOP_LIMIT = Duration.ofSeconds(40);
    private static final Duration POLL = Duration.ofMillis(20);
    private static final String ERROR_PREFIX = "Error: ";
    private static final int EXPLAINING_LINES = 8;
    private static final int START_FAILED = 11;

    private interface Launch {
        Process start() throws IOException;
    }

    private final Map<String, String> environment;
    private final LocalHome home;
    private final ServerProgram program;
    private @Nullable URI lastAddress;

    private LocalServer(Map<String, String> environment) {
        this.environment = Map.copyOf(environment);
        this.home = LocalHome.of(environment);
        this.program = ServerProgram.find();
    }

    public static LocalServer of(Map<String, String> environment) {
        return new LocalServer(environment);
    }

    /**
     * Finds the home's server, whatever its port, or starts it in the background and waits for it. Call it again after
     * losing the server, and before sending the token again: the old port may have gone to another program.
     *
     * @throws LocalServerException if the server does not start
     */
    public synchronized Endpoint ensureRunning(PrintWriter progress) {
        try {
            Optional<URI> running = home.address();
            if (running.isPresent() && lastAddress == null) {
                noteSurprises(running.get(), progress);
            }
            URI address = running.isPresent() ? running.get() : start(progress);
            lastAddress = address;
            return new Endpoint(address, home.token());
        } catch (IOException e) {
            throw unusable(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new LocalServerException("Interrupted while the local server was starting.", e);
        }
    }

    /**
     * Starts the server so that it ends with this process, even if that is killed.
     *
     * @param starting is run if there is no server yet
     * @param abandoned tells that the start is no longer wanted, which then throws {@link CancellationException}
     * @return nothing if the home has a server already
     */
    public Optional<ChildServer> startChild(Runnable starting, BooleanSupplier abandoned) throws InterruptedException {
        AtomicReference<@Nullable Process> launched = new AtomicReference<>();
        Optional<ChildServer> child = Optional.empty();
        try {
            home.create();
            URI address = awaitAddress(abandoned, () -> {
                starting.run();
                ProcessBuilder command = quietCommand(environment).redirectInput(ProcessBuilder.Redirect.PIPE);
                command.command().add("until-end-of-input");
                Process process = Programs.startDetached(command);
                launched.set(process);
                return process;
            });
            Process process = launched.get();
            // A server in the foreground does not wait for its turn, and may have come first.
            if (process != null && home.serverProcess().equals(Optional.of(process.toHandle()))) {
                child = Optional.of(new ChildServer(this, process, new Endpoint(address, home.token())));
            }
            return child;
        } catch (IOException e) {
            throw unusable(e);
        } finally {
            Process process = launched.get();
            if (process != null && child.isEmpty()) {
                end(process.toHandle());
            }
        }
    }

    /** The home's token, if the address is that of the running server, or of a daemon that relays to it. */
    public Optional<String> tokenFor(URI address) {
        if (!Loopback.isHost(address.getHost()) || address.getPort() < 0) {
            return Optional.empty();
        }
        try {
            Optional<URI> running = home.address();
            return running.isPresent()
                            && (running.get().getPort() == address.getPort() || home.relaysFrom(address.getPort()))
                    ? Optional.of(home.token())
                    : Optional.empty();
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    /** Tells other processes, until it is closed or this one ends, that a port which this one holds leads to the server. */
    public Closeable announceRelay(int port) throws IOException {
        FileChannel channel = FileChannel.open(home.relayLock(), CREATE, WRITE);
        try {
            channel.lock(port, 1, false);
            return channel;
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    /** Runs the server on this process's output, until it ends or this process gets a signal. */
    public int runInForeground() throws InterruptedException {
        try {
            home.create();
            Process server = Programs.startDetached(program.command(home, environment)
                    .redirectOutput(ProcessBuilder.Redirect.INHERIT)
                    .redirectError(ProcessBuilder.Redirect.INHERIT));
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                boolean running = server.isAlive();
                server.destroy();
                int status = server.onExit().join().exitValue();
                if (running) {
                    // The JVM's own status after a signal would call a requested stop a failure.
                    Runtime.getRuntime().halt(exitCode(status));
                }
            }));
            return exitCode(server.waitFor());
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    /** The codes of Consul-Terraform-Sync: 0 after a stop that was asked for, and 11 after an error. */
    private static int exitCode(int status) {
        return isOrderly(status) ? 0 : START_FAILED;
    }

    static boolean isOrderly(int status) {
        int afterSigterm = 128 + 15;
        return status == 0 || status == afterSigterm;
    }

    /** Ends the server and whatever a killed one left running. Says whether the server itself ran. */
    boolean stop() throws InterruptedException {
        try {
            Optional<ProcessHandle> server = home.serverProcess();
            if (server.isPresent()) {
                end(server.get());
            }
            cleanUp();
            return server.isPresent();
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    void end(ProcessHandle server) throws InterruptedException {
        server.destroy();
        if (!awaitEnd(server)) {
            server.destroyForcibly();
            awaitEnd(server);
        }
    }

    Path log() {
        return home.log();
    }

    /** Ends whatever a killed server left running. */
    void cleanUp() throws InterruptedException {
        try {
            if (home.hasLeftovers() && !home.serverLives()) {
                ProcessBuilder cleanUp = program.command(home, environment);
                cleanUp.command().add("clean-up");
                Programs.run(cleanUp, "What the last server left running could not be ended");
            }
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    private boolean awaitEnd(ProcessHandle server) throws InterruptedException {
        return Processes.awaitEnd(List.of(server), STOP_LIMIT);
    }

    private void noteSurprises(URI address, PrintWriter progress) throws IOException {
        if (program.builtAfter(home.serverStart())) {
            progress.println("Warning: the local server was started before the latest build. Run `slipway stop`, and"
                    + " the next command starts the new one.");
        }
        String port = environment.getOrDefault("SLIPWAY_PORT", "");
        if (!port.isEmpty() && !port.equals(Integer.toString(address.getPort()))) {
            progress.println("Using the local server that already runs at " + address + ". SLIPWAY_PORT=" + port
                    + " takes effect after `slipway stop`.");
        }
        progress.flush();
    }

    private URI start(PrintWriter progress) throws IOException, InterruptedException {
        home.create();
        progress.println("Starting the local server in the background, with its data in " + home.directory()
                + ". `slipway stop` ends it.");
        progress.flush();
        return awaitAddress(() -> false, this::launch);
    }

    private URI awaitAddress(BooleanSupplier abandoned, Launch launch) throws IOException, InterruptedException {
        long deadline = System.nanoTime() + START_LIMIT.toNanos();
        try (FileChannel turn = FileChannel.open(home.launchLock(), CREATE, WRITE)) {
            turn.lock();
            Process launched = null;
            while (System.nanoTime() - deadline < 0) {
                Optional<URI> address = home.address();
                if (address.isPresent()) {
                    return address.get();
                }
                if (abandoned.getAsBoolean()) {
                    throw new CancellationException();
                }
                // A server that lives without listening is on its way up or down, and either is worth the wait.
                if (launched == null && !home.serverLives()) {
                    launched = launch.start();
                } else if (launched != null && !launched.isAlive() && !home.serverLives()) {
                    throw new LocalServerException("The local server did not start. " + explain(launched));
                }
                Thread.sleep(POLL);
            }
        }
        throw new LocalServerException("The local server was not ready after " + START_LIMIT.toMinutes()
                + " minutes. Its log is " + home.log() + ", and `slipway stop` ends it.");
    }

    private Process launch() throws IOException {
        Map<String, String> settings = new HashMap<>(environment);
        if (lastAddress != null) {
            // Other clients of the server that was lost still look for it there.
            settings.put("SLIPWAY_PORT", Integer.toString(lastAddress.getPort()));
        }
        return Programs.startDetached(quietCommand(settings));
    }

    private ProcessBuilder quietCommand(Map<String, String> settings) {
        return program.command(home, settings, "-Dquarkus.log.console.enabled=false")
                .redirectErrorStream(true)
                .redirectOutput(home.output().toFile());
    }

    private String explain(Process ended) throws IOException {
        List<String> lines =
                new String(Files.readAllBytes(home.output()), UTF_8).lines().toList();
        for (int index = lines.size() - 1; index >= 0; index--) {
            if (lines.get(index).startsWith(ERROR_PREFIX)) {
                return String.join("\n", lines.subList(index, lines.size())).substring(ERROR_PREFIX.length());
            }
        }
        List<String> printed = lines.stream()
                .filter(line -> !line.startsWith("\t"))
                .limit(EXPLAINING_LINES)
                .toList();
        return "It ended with status " + ended.exitValue()
                + (printed.isEmpty() ? ". See " + home.log() + "." : ":\n" + String.join("\n", printed));
    }

    private LocalServerException unusable(IOException cause) {
        return new LocalServerException(
                "The local server's home " + home.directory() + " cannot be used: " + cause.getMessage() + " ("
                        + cause.getClass().getSimpleName() + ")",
                cause);
    }
}
