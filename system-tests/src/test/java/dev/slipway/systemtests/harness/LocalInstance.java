package dev.slipway.systemtests.harness;

import dev.slipway.standalone.machine.Loopback;
import dev.slipway.standalone.machine.PrivateFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A local server with a home and a port of its own. As for a user, the first command that needs it starts it. */
public final class LocalInstance implements Server, AutoCloseable {
    private final String name;
    private final Path parent = Files.createTempDirectory("slipway-test-").toRealPath();
    private final int port = Loopback.freePort();

    public LocalInstance(String name) throws IOException {
        this.name = name;
    }

    /** The space in the name is there to catch a path that is not quoted. */
    public Path home() {
        return parent.resolve("slipway home");
    }

    @Override
    public URI address() {
        return URI.create("http://" + Loopback.HOST + ":" + port);
    }

    @Override
    public String token() {
        try {
            return Files.readString(home().resolve("token")).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Map<String, String> clientEnvironment() {
        return Map.of(
                "SLIPWAY_HOME",
                home().toString(),
                "SLIPWAY_PORT",
                Integer.toString(port),
                "SLIPWAY_CALLBACKS_HOSTS",
                Loopback.HOST + ":*",
                "SLIPWAY_STATE_RETENTION",
                "90d",
                "SLIPWAY_PLUGIN_DIR",
                System.getenv().getOrDefault(Tofu.PLUGINS, ""));
    }

    @Override
    public Storage storage() throws IOException {
        return new Storage(Files.readAllLines(home().resolve("connections.properties")).stream()
                .map(line -> line.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1])));
    }

    @Override
    public List<Path> logs() {
        return List.of(home().resolve("server.log"), home().resolve("server.out"));
    }

    public ProcessHandle process() throws IOException {
        return recordedIn("server.pid");
    }

    public ProcessHandle postgres() throws IOException {
        return recordedIn("postgresql/data/postmaster.pid");
    }

    /** Starts the server, unless it runs. */
    LocalInstance running() throws IOException {
        if (!Files.exists(home().resolve("server.address")) || !answers()) {
            cli().run("runs").succeeded();
        }
        return this;
    }

    @Override
    public void close() throws IOException {
        cli().run("stop").succeeded();
        if (Files.exists(home().resolve("server.log"))) {
            Files.copy(home().resolve("server.log"), Build.log(name), StandardCopyOption.REPLACE_EXISTING);
        }
        PrivateFiles.deleteTree(parent);
    }

    private boolean answers() {
        try {
            return !api().text("/v1/health").isEmpty();
        } catch (IOException e) {
            return false;
        }
    }

    private ProcessHandle recordedIn(String file) throws IOException {
        String pid = Files.readAllLines(home().resolve(file)).getFirst();
        return ProcessHandle.of(Long.parseLong(pid)).orElseThrow();
    }
}
