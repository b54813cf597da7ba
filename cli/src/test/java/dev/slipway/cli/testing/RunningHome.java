package dev.slipway.cli.testing;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** A home that looks as if its server ran at an address. The locks that say so have to be another process's. */
public final class RunningHome implements AutoCloseable {
    public static final String TOKEN = "home-token";

    private final Process holder;

    public RunningHome(Path home, String address) throws IOException {
        Files.createDirectories(home);
        Files.writeString(home.resolve("token"), TOKEN);
        Files.writeString(home.resolve("server.address"), address);
        holder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        RunningHome.class.getName(),
                        home.resolve("server.lock").toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        Files.writeString(home.resolve("server.pid"), Long.toString(holder.pid()));
        if (holder.getInputStream().read() < 0) {
            throw new IOException("The locks were not taken");
        }
    }

    public static void main(String[] arguments) throws IOException {
        try (FileChannel channel = FileChannel.open(Path.of(arguments[0]), CREATE, WRITE)) {
            channel.lock(1, 2, false);
            System.out.println("locked");
            System.in.readAllBytes();
        }
    }

    @Override
    public void close() {
        holder.destroy();
        holder.onExit().join();
    }
}
