package dev.slipway.systemtests.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.testcontainers.containers.Container;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.images.builder.ImageFromDockerfile;
import org.testcontainers.images.builder.Transferable;

/** Debian's OpenSSH server in a container. */
final class ContainerHost implements Host, AutoCloseable {
    private static final int SSH = 22;
    private static final String DIRECTORY = "/root";
    private static final ImageFromDockerfile IMAGE =
            new ImageFromDockerfile().withFileFromClasspath("Dockerfile", "host/Dockerfile");

    private final GenericContainer<?> container = new GenericContainer<>(IMAGE);
    private final Path key;

    ContainerHost(Path directory) throws IOException {
        key = directory.resolve("id_ed25519");
        Program.run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key.toString())
                .succeeded();
        container
                .withExposedPorts(SSH)
                .withCopyToContainer(Transferable.of(Files.readString(Path.of(key + ".pub"))), "/etc/ssh/test-key.pub")
                .waitingFor(Wait.forLogMessage("Server listening.*\\s+", 1))
                .start();
    }

    @Override
    public Variables variables() {
        return new Variables(container.getHost(), container.getMappedPort(SSH), "root", key.toString(), DIRECTORY);
    }

    @Override
    public String read(String name) throws IOException {
        return shell("[ ! -e \"$1\" ] || cat \"$1\"", DIRECTORY + "/" + name);
    }

    @Override
    public void create(String name) throws IOException {
        shell(": > \"$1\"", DIRECTORY + "/" + name);
    }

    @Override
    public void cutConnections() throws IOException {
        // The listener is process 1, and each connection has a child of it.
        shell("kill -9 $(ps -o pid=,comm= --ppid 1 | awk '$2 ~ /^sshd/ { print $1 }')", "");
    }

    @Override
    public void close() {
        container.stop();
    }

    private String shell(String script, String argument) throws IOException {
        try {
            Container.ExecResult result = container.execInContainer("sh", "-c", script, "sh", argument);
            assertThat(result.getExitCode()).as(result.getStderr()).isZero();
            return result.getStdout();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("Interrupted during a command in a container", e);
        }
    }
}
