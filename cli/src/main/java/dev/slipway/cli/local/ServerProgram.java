package dev.slipway.cli.local;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The server's jar, and how a JVM is to run it. */
record ServerProgram(Path jar) {
    private static final List<String> JVM_OPTIONS = List.of(
            // The serial collector has the least overhead, and grows the heap only when it has to.
            "-XX:+UseSerialGC",
            "-Xms128m",
            // With the JVM's own memory and PostgreSQL's, a full heap of this size stays under 1 GiB.
            "-Xmx600m",
            "-XX:TieredStopAtLevel=1",
            // Runs outlast a restart, while a server that is out of memory may hang for good.
            "-XX:+ExitOnOutOfMemoryError",
            "-XX:-UsePerfData",
            // The default would pass each chunk of a bundle between threads in 64 pieces.
            "-Djdk.httpclient.bufsize=131072",
            // Mutiny would copy thread contexts at every stage of every query. All that is needed is in Vert.x's own.
            "-Dmutiny.disableCallBackDecorators=true",
            "--enable-native-access=ALL-UNNAMED");

    /** {@code ./slipway} names a copy of the build, which the next build leaves alone. */
    static ServerProgram find() {
        String named = System.getProperty("slipway.server");
        return new ServerProgram(
                named != null
                        ? Path.of(named)
                        : Checkout.root().resolve("standalone/target/quarkus-app/quarkus-run.jar"));
    }

    boolean builtAfter(FileTime time) throws IOException {
        return Files.exists(jar) && Files.getLastModifiedTime(jar).compareTo(time) > 0;
    }

    ProcessBuilder command(LocalHome home, Map<String, String> environment, String... options) {
        if (!Files.exists(jar)) {
            throw new LocalServerException("The local server is not built: " + jar + " is missing. Run `./dev build`,"
                    + " or set SLIPWAY_ADDR to use another server.");
        }
        List<String> words = new ArrayList<>();
        words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        words.addAll(JVM_OPTIONS);
        words.addAll(List.of(options));
        String usersOptions = environment.getOrDefault("SLIPWAY_SERVER_JAVA_OPTIONS", "");
        words.addAll(ServerClasses.jvmOptions(jar, home, usersOptions));
        usersOptions
                .replace(' ', '\n')
                .lines()
                .filter(option -> !option.isBlank())
                .forEach(words::add);
        words.addAll(List.of("-jar", jar.toString()));

        // Quarkus reads .env and config/ in its working directory, so that must not be the user's.
        ProcessBuilder command =
                new ProcessBuilder(words).directory(home.directory().toFile()).redirectInput(new File("/dev/null"));
        command.environment().clear();
        command.environment().putAll(environment);
        command.environment().put("SLIPWAY_HOME", home.directory().toString());
        // glibc would keep freed memory in up to eight arenas for each core.
        command.environment().putIfAbsent("MALLOC_ARENA_MAX", "2");
        return command;
    }
}
