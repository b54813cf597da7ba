package dev.slipway.cli.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

    /** Runs the server on this process's output, until it ends or this process gets a signal. */
    int runInForeground() throws InterruptedException {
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
        int afterSigterm = 128 + 15;
        return status == 0 || status == afterSigterm ? 0 : StartCommand.ERROR;
    }

    /** Ends the server and whatever a killed one left running. Says whether the server itself ran. */
    boolean stop() throws InterruptedException {
        try {
            Optional<ProcessHandle> server = home.serverProcess();
            if (server.isPresent()) {
                server.get().destroy();
                if (!awaitEnd(server.get())) {
                    server.get().destroyForcibly();
                    awaitEnd(server.get());
                }
            }
            if (home.hasLeftovers() && !home.serverLives()) {
                ProcessBuilder cleanUp = program.command(home, environment);
                cleanUp.command().add("clean-up");
                Programs.run(cleanUp, "What the last server left running could not be ended");
            }
            return server.isPresent();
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
        long deadline = System.nanoTime() + START_LIMIT.toNanos();
        try (FileChannel turn = FileChannel.open(home.launchLock(), CREATE, WRITE)) {
            turn.lock();
            Process launched = null;
            while (System.nanoTime() - deadline < 0) {
                Optional<URI> address = home.address();
                if (address.isPresent()) {
                    return address.get();
                }
                // A server that lives without listening is on its way up or down, and either is worth the wait.
                if (launched == null && !home.serverLives()) {
                    launched = launch();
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
        return Programs.startDetached(program.command(home, settings, "-Dquarkus.log.console.enabled=false")
                .redirectErrorStream(true)
                .redirectOutput(home.output().toFile()));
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
