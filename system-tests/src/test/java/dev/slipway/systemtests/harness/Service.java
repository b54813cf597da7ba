package dev.slipway.systemtests.harness;

import dev.slipway.contracts.deployment.Settings;
import dev.slipway.standalone.machine.Loopback;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One process of one service. It takes its settings from the environment, as it would in a container. */
public final class Service {
    private final String module;
    private final Path log;
    private final int port = Loopback.freePort();
    private final Map<String, String> environment = new HashMap<>();
    private Process process;
    private boolean retired;
    private String otherPoolsToken;

    /** A later group of settings goes over an earlier one. */
    public Service(String module, String name, List<Map<String, String>> settings) throws IOException {
        this.module = module;
        this.log = Files.writeString(Build.log(name), "");
        settings.forEach(group -> group.forEach(this::set));
        set("quarkus.http.host", Loopback.HOST);
        set("quarkus.http.port", Integer.toString(port));
    }

    /** Starts those that are not running at once, in no order, and waits until each is ready. */
    public static void startAll(List<Service> services) throws IOException {
        for (Service service : services) {
            service.start();
        }
        services.forEach(Service::awaitReady);
    }

    /** Kills the process, and starts it again on its port with some settings changed for good. */
    public void restartWith(Map<String, String> changed) throws IOException {
        kill();
        changed.forEach(this::set);
        startAll(List.of(this));
    }

    public String setting(String name) {
        return environment.get(Settings.variable(name));
    }

    /** The token for a replica that is given another pool. */
    void useInOtherPools(String token) {
        otherPoolsToken = token;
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

    /** Sends SIGTERM, and gives the exit status. */
    public int terminate() {
        process.destroy();
        Patience.await(module + " ends").until(() -> !process.isAlive());
        return process.exitValue();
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
        Map<String, String> token = otherPoolsToken != null && changed.containsKey("slipway.executor.pool")
                ? Map.of("slipway.service-token", otherPoolsToken)
                : Map.of();
        Service replica = new Service(module, module + "-replica", List.of(environment, token, changed));
        try {
            replica.start();
            replica.awaitReady();
            return replica;
        } catch (RuntimeException e) {
            replica.kill();
            throw e;
        }
    }

    /** One more with some settings changed, which is not started yet. */
    Service twin(Map<String, String> changed) throws IOException {
        return new Service(module, module + "-twin", List.of(environment, changed));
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
                .until(this::isReady);
    }

    /** Like an orchestrator's probe, it checks no certificate and shows none. */
    private boolean isReady() throws IOException {
        URI probe = address().resolve("/q/health/ready");
        return hasTls()
                ? Program.run("curl", "-fsk", "--max-time", "60", probe.toString())
                                .status()
                        == 0
                : Api.fetch(HttpRequest.newBuilder(probe)).length > 0;
    }

    private boolean hasTls() {
        return setting("slipway.tls.cert") != null;
    }

    public URI address() {
        return URI.create((hasTls() ? "https://" : "http://") + Loopback.HOST + ":" + port);
    }

    Path log() {
        return log;
    }

    private void set(String setting, String value) {
        environment.put(Settings.variable(setting), value);
    }
}
