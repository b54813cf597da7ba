package dev.slipway.executor.aws.lab;

import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.slipway.executor.ssh.fleet.Programs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The one moto server of this JVM, which stands in for EC2, Route 53 and STS. It ends when the JVM does. */
public final class Moto {
    private static final Pattern LISTENING = Pattern.compile("Running on (http://127\\.0\\.0\\.1:\\d+)");
    /** Its input closes even if the JVM is killed. */
    private static final String SUPERVISED = "\"$0\" --host 127.0.0.1 --port 0 & read -r _; kill $!";

    private static Process process;
    private static URI url;

    private Moto() {}

    /** Starts it if need be. Where it is not installed, the test is skipped. */
    public static synchronized URI url() {
        if (url == null) {
            Optional<Path> program = Programs.find("moto_server");
            assumeTrue(program.isPresent(), "moto is not installed");
            try {
                url = start(program.orElseThrow());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return url;
    }

    private static URI start(Path program) throws IOException {
        Path log = Files.createTempFile(Files.createDirectories(Path.of("target")), "moto", ".log");
        ProcessBuilder builder = new ProcessBuilder("sh", "-c", SUPERVISED, program.toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("AWS_") || name.startsWith("MOTO_"));
        builder.environment().put("AWS_EC2_METADATA_DISABLED", "true");
        process = builder.start();
        Matcher listening = await("moto listens, as " + log + " should show")
                .atMost(Duration.ofMinutes(3))
                .failFast(() -> !process.isAlive() || Programs.read(log).contains("Traceback"))
                .until(() -> LISTENING.matcher(Programs.read(log)), matcher -> matcher.find(0));
        return URI.create(listening.group(1));
    }
}
