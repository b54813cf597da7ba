package dev.slipway.configuration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueJson;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Checks the cases' expectations against the OpenTofu binary that {@code -Dtofu=PATH} names. */
@EnabledIfSystemProperty(named = "tofu", matches = ".+")
class OpenTofuAgreementTest {
    private record Outcome(int status, String output, String errors) {}

    static Stream<Case> shared() throws IOException, URISyntaxException {
        return Case.all().stream().filter(example -> !example.has("differs"));
    }

    @ParameterizedTest
    @MethodSource("shared")
    void agrees(Case example, @TempDir Path directory) throws IOException, InterruptedException {
        for (Map.Entry<String, String> file : example.files().entrySet()) {
            Path path = directory.resolve(file.getKey());
            Files.createDirectories(path.getParent());
            Files.writeString(path, file.getValue());
        }
        // The cases' hosts do not exist, so provisioners are only planned.
        boolean planOnly = example.files().values().stream().anyMatch(text -> text.contains("provisioner"));
        List<String> arguments = new ArrayList<>(planOnly ? List.of("plan") : List.of("apply", "-auto-approve"));
        arguments.addAll(List.of("-input=false", "-no-color"));
        arguments.addAll(example.lines("options"));

        Outcome outcome = tofu(example, directory, arguments);

        assertThat(outcome.status()).as(outcome.errors()).isEqualTo(example.fails() ? 1 : 0);
        if (!example.fails() && !planOnly) {
            Map<String, Value> outputs = new HashMap<>();
            ValueJson.decode(
                            tofu(example, directory, List.of("output", "-json")).output())
                    .attributes()
                    .forEach((name, output) ->
                            outputs.put(name, output.attribute("value").orElseThrow()));
            assertThat(ValueJson.encode(Value.object(outputs))).isEqualTo(ValueJson.encode(example.outputs()));
        }
    }

    private static Outcome tofu(Case example, Path directory, List<String> arguments)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(System.getProperty("tofu")));
        command.addAll(arguments);
        Path errors = directory.resolve(".errors");
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(directory.toFile()).redirectError(errors.toFile());
        builder.environment().put("CHECKPOINT_DISABLE", "1");
        builder.environment().putAll(example.pairs("environment"));
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Outcome(process.waitFor(), output, Files.readString(errors));
    }
}
