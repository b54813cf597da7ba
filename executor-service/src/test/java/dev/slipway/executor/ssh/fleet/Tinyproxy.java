package dev.slipway.executor.ssh.fleet;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;

/** A real HTTP proxy on loopback. */
public final class Tinyproxy implements AutoCloseable {
    private final Process process;
    private final Path log;
    private final int port;

    public Tinyproxy(Path program, Path directory, String address, String... config) throws IOException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getByName(address))) {
            port = free.getLocalPort();
        }
        log = Programs.write(directory.resolve("tinyproxy.log"), "");
        Path file = Programs.write(
                directory.resolve("tinyproxy.conf"),
                "Listen %s%nPort %d%nTimeout 600%nLogLevel Info%n%s%n"
                        .formatted(address, port, String.join("\n", config)));
        process = new ProcessBuilder(program.toString(), "-d", "-c", file.toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Programs.waitUntil("tinyproxy listens", () -> {
            if (!process.isAlive()) {
                throw new IllegalStateException("tinyproxy did not start: " + log());
            }
            return log().contains("Accepting connections");
        });
    }

    public int port() {
        return port;
    }

    public String log() {
        return Programs.read(log);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
