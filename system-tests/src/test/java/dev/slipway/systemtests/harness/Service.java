package dev.slipway.systemtests.harness;

import dev.slipway.standalone.machine.Loopback;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** One process of one service. It takes its settings from the environment, as it would in a container. */
public final class Service {
    private final String module;
    private final Path log;
    private final int port = Loopback.freePort();
    private final Map<String, String> environment = new HashMap<>();
    private Process process;
    private boolean retired;

    Service(String module, String name, List<Map<String, String>> settings) throws IOException {
        this.module = module;
        this.log = Files.writeString(Build.log(name), "");
        settings.forEach(group -> group.forEach(this::set));
        set("quarkus.http.host", Loopback.HOST);
        set("quarkus.http.port", Integer.toString(port));
    }

    public long pid() {
        return process.pid();
    }

    public List<ProcessHandle> children() {
        return process.children().toList();
    }

    /** {@code kill -9}. */
    public void kill() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
        }
    }

    /** {@code STOP} freezes the process with its connections open, and {@code CONT} wakes it. */
    public void signal(String name) throws IOException {
        Program.run("sh", "-c", "kill -s \"$1\" \"$2\"", "sh", name, Long.toString(pid()))
                .succeeded();
    }

    /** Starts one more process with the same settings, and waits until it is ready. */
    public Service replica() throws IOException {
        return replica(Map.of());
    }

    /** The same, with some settings changed. */
    public Service replica(Map<String, String> changed) throws IOException {
        Service replica = new Service(module, module + "-replica", List.of(environment, changed));
        try {
            replica.start();
            replica.awaitReady();
            return replica;
        } catch (RuntimeException e) {
            replica.kill();
            throw e;
        }
    }

    /** Runs one more process with one setting changed, and waits for it to end. */
    public Outcome runWith(String setting, String value) throws IOException {
        Service other = new Service(module, module + "-other", List.of(environment, Map.of(setting, value)));
        return Program.run(Build.service(module), other.environment, log.getParent());
    }

    /** Kills the process for good. After Ctrl-C, a test may still be trying to start it. */
    synchronized void retire() {
        retired = true;
        kill();
    }

    /** Starts the process, unless it runs. */
    synchronized void start() throws IOException {
        if (!retired && (process == null || !process.isAlive())) {
            process = Program.builder(Build.service(module), environment)
                    .directory(log.getParent().toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                    .start();
        }
    }

    void awaitReady() {
        Patience.await(module + " is ready, with its log in " + log)
                .failFast(module + " has ended. See " + log, () -> !process.isAlive())
                .ignoreExceptionsInstanceOf(IOException.class)
                .until(() -> Api.fetch(HttpRequest.newBuilder(address().resolve("/q/health/ready"))).length > 0);
    }

    public URI address() {
        return URI.create("http://" + Loopback.HOST + ":" + port);
    }

    Path log() {
        return log;
    }

    private void set(String setting, String value) {
        environment.put(setting.toUpperCase(Locale.ROOT).replaceAll("\\W", "_"), value);
    }
}
