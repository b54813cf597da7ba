package dev.slipway.executor.plugin.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.protobuf.ByteString;
import dev.slipway.executor.control.Durations;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.localexec.Sessions;
import dev.slipway.executor.plugin.protocol.Message;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** One running plugin. It is ended if it stops answering, and by its guard when the executor ends. */
public final class PluginProcess {
    public static final String CRASHED = "plugin_crashed";

    private static final Logger LOG = Logger.getLogger(PluginProcess.class);
    private static final Duration LAST_WORDS = Duration.ofSeconds(2);
    private static final int CHECKS_PER_SILENCE = 10;
    private static final int STDIO_DATA = 2;

    /** A socket's whole path may have about 100 bytes. */
    private static final int LONGEST_PARENT = 40;

    private final Launch launch;
    private final Patience patience;
    private final Path directory;
    private final Process process;
    private final LastOutput output = new LastOutput();
    private final CompletableFuture<String> greeting = new CompletableFuture<>();
    private final CompletableFuture<Link> link = new CompletableFuture<>();
    private final CompletableFuture<Void> drained = new CompletableFuture<>();
    private final CompletableFuture<Process> exit;
    private volatile @Nullable String fault;

    private PluginProcess(Launch launch, Patience patience, Path directory, Process process) {
        this.launch = launch;
        this.patience = patience;
        this.directory = directory;
        this.process = process;
        this.exit = process.onExit();
    }

    public static PluginProcess start(Launch launch, Patience patience) throws IOException {
        String temporary = System.getProperty("java.io.tmpdir");
        Path directory = Files.createTempDirectory(
                        Path.of(temporary.length() > LONGEST_PARENT ? "/tmp" : temporary), "slipway-plugin-")
                .toAbsolutePath()
                .normalize();
        PluginProcess started;
        try (InputStream guard = requireNonNull(PluginProcess.class.getResourceAsStream("guard.sh"))) {
            ProcessBuilder builder = Sessions.builder(List.of(
                    "/bin/sh",
                    "-c",
                    new String(guard.readAllBytes(), UTF_8),
                    "plugin",
                    directory.toString(),
                    launch.program().toString()));
            builder.environment().putAll(Handshake.environment(launch, directory));
            builder.directory(requireNonNullElse(launch.directory(), directory).toFile());
            started = new PluginProcess(
                    launch,
                    patience,
                    directory,
                    builder.redirectErrorStream(true).start());
        } catch (IOException | IllegalArgumentException e) {
            Files.deleteIfExists(directory);
            throw e instanceof IOException failure ? failure : new IOException("a variable cannot be passed on", e);
        }
        // Reading a process's pipe would hold a carrier of virtual threads.
        Thread.ofPlatform().name("plugin-output").daemon().start(started::read);
        Thread.startVirtualThread(started::supervise);
        return started;
    }

    /** It fails if the plugin ends, or is ended, before its handshake. */
    public CompletableFuture<Link> link() {
        return link;
    }

    public boolean isAlive() {
        return fault == null && process.isAlive();
    }

    /** Keeps these texts out of all that is reported from now on. */
    public void hide(Collection<String> secrets) {
        output.hide(secrets);
    }

    public String mask(String text) {
        return output.mask(text);
    }

    /** A message that says what the plugin did, as in "did not answer.", and quotes its output. */
    public String report(String what) {
        return "The plugin " + launch.title() + " " + mask(what) + " " + output.report();
    }

    /** Why a call has failed. A connection breaks a moment before its process is seen to end. */
    public String explain(String failure) throws InterruptedException {
        if (finishes(exit, LAST_WORDS)) {
            finishes(drained, LAST_WORDS);
        }
        String known = fault;
        if (known != null) {
            return report(known);
        }
        return report(
                process.isAlive()
                        ? "failed a call: " + failure + "."
                        : "ended with exit status " + process.exitValue() + ".");
    }

    /** Lets it clean up for a moment, and ends it with all that it has started. */
    public void end() {
        try {
            if (link.state() == Future.State.SUCCESS && isAlive()) {
                var unused = link.resultNow().call("plugin.GRPCController/Shutdown", new Message());
                finishes(exit, LAST_WORDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            kill("was ended.");
        }
    }

    /** {@code why} goes on from the plugin's name, in the errors of the calls that this fails. */
    public void kill(String why) {
        if (isAlive()) {
            fault = why;
        }
        try {
            process.getOutputStream().close();
        } catch (IOException e) {
            LOG.debugf("The guard of %s has gone already: %s", launch.title(), e.getMessage());
        }
        // Unlike the process's own method, this leaves its output open.
        process.toHandle().destroyForcibly();
    }

    private void read() {
        LastOutput.Lines lines = new LastOutput.Lines(line -> {
            if (greeting.isDone() || !Handshake.isOne(line) || !greeting.complete(line)) {
                output.add(line);
            }
        });
        byte[] buffer = new byte[8192];
        try (InputStream in = process.getInputStream()) {
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                lines.accept(buffer, count);
            }
        } catch (IOException e) {
            LOG.debugf("The output of %s has broken off: %s", launch.title(), e.getMessage());
        } finally {
            lines.end();
            drained.complete(null);
        }
    }

    private void supervise() {
        try {
            if (!finishes(CompletableFuture.anyOf(greeting, exit), patience.start())) {
                kill("did not start within " + Durations.text(patience.start()) + ".");
            } else if (greeting.isDone()) {
                Handshake handshake = Handshake.parse(greeting.resultNow(), directory);
                try (Link connected = new Link(handshake.protocol(), handshake.socket())) {
                    relayOutput(connected);
                    link.complete(connected);
                    checkHealth(connected);
                    // An answer that was sent before the end may still be on its way.
                    Thread.sleep(LAST_WORDS);
                }
            }
        } catch (FailureException e) {
            kill(e.getMessage());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            link.completeExceptionally(new IOException("it gave no handshake"));
            kill("could not be reached.");
        }
    }

    /** After the handshake a plugin prints into this stream, and blocks if nobody reads it. */
    private void relayOutput(Link connected) {
        LastOutput.Lines lines = new LastOutput.Lines(output::add);
        connected.stream("plugin.GRPCStdio/StreamStdio", chunk -> {
            byte[] data = Message.parse(chunk).bytes(STDIO_DATA).toByteArray();
            lines.accept(data, data.length);
        });
    }

    /** Any answer will do. Silence is counted in turns, so that a pause of the executor itself counts as only one. */
    private void checkHealth(Link connected) throws InterruptedException {
        Duration turn = patience.silence().dividedBy(CHECKS_PER_SILENCE);
        CompletableFuture<ByteString> check = CompletableFuture.completedFuture(ByteString.EMPTY);
        int silent = 0;
        while (!finishes(exit, turn)) {
            if (check.isDone()) {
                silent = 0;
                check = connected.call("grpc.health.v1.Health/Check", new Message().with(1, "plugin"));
            } else if (++silent >= CHECKS_PER_SILENCE) {
                kill("answered no health check for " + Durations.text(patience.silence()) + ", and was ended.");
            }
        }
    }

    private static boolean finishes(Future<?> event, Duration limit) throws InterruptedException {
        try {
            event.get(limit.toMillis(), MILLISECONDS);
            return true;
        } catch (ExecutionException e) {
            return true;
        } catch (TimeoutException e) {
            return false;
        }
    }
}
