package dev.slipway.executor.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Runs OpenTofu, which must succeed. */
public final class Tofu {
    private Tofu() {}

    public static void run(Path directory, String... arguments) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.concat(Stream.of("tofu"), Stream.of(arguments)).toList())
                .directory(directory.toFile())
                .redirectErrorStream(true);
        builder.environment().keySet().removeIf(name -> name.startsWith("TF_"));
        // The tests' own plugin has no TLS, and listens in this private directory.
        builder.environment().put("TF_DISABLE_PLUGIN_TLS", "1");
        builder.environment().put("TMPDIR", directory.toString());
        builder.environment().put("CHECKPOINT_DISABLE", "1");
        Process tofu = builder.start();
        tofu.getOutputStream().close();
        String printed = new String(tofu.getInputStream().readAllBytes(), UTF_8);
        assertThat(tofu.waitFor()).as(printed).isZero();
    }
}
