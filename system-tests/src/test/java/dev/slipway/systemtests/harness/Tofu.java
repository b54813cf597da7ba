package dev.slipway.systemtests.harness;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** The real {@code tofu} in one directory, with the plugins that the tests' servers have too. */
public record Tofu(Path directory, Map<String, String> environment) {
    public static final String PLUGINS = "TOFU_PLUGIN_DIR";

    public static Tofu init(Path directory, Map<String, String> environment) throws IOException {
        Tofu tofu = new Tofu(directory, environment);
        tofu.run("init", "-plugin-dir=" + System.getenv(PLUGINS)).succeeded();
        return tofu;
    }

    public Outcome run(String... arguments) throws IOException {
        Map<String, String> all = new HashMap<>(environment);
        all.putAll(Map.of("CHECKPOINT_DISABLE", "1", "TF_CLI_ARGS", "-no-color", "TF_INPUT", "0"));
        return Program.run(
                Stream.concat(Stream.of("tofu"), Stream.of(arguments)).toList(), all, directory);
    }
}
