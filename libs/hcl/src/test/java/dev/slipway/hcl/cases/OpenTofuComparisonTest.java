package dev.slipway.hcl.cases;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.hcl.value.ValueFormatter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Checks the case files against OpenTofu, given {@code -Dtofu=/path/to/tofu}. A value must print the same. An error
 * must be an error there too; its words and its place are our own. A case with a "~" line must still differ.
 */
@EnabledIfSystemProperty(named = "tofu", matches = ".+")
class OpenTofuComparisonTest {
    @TempDir
    static Path directory;

    private record Answer(boolean failed, String output, String errors) {}

    @BeforeAll
    static void writeFixture() throws IOException {
        Fixture.copyTo(directory);
    }

    @ParameterizedTest
    @MethodSource("dev.slipway.hcl.cases.LanguageCase#expressions")
    void evaluatesAlike(LanguageCase example) throws IOException, InterruptedException {
        // The console reads single lines, so the case goes into a file.
        Files.writeString(directory.resolve("case.tf"), "locals {\n  case = " + example.source() + "\n}\n");
        Answer answer = tofu("local.case\n", "console", "-no-color");

        boolean alike = answer.failed()
                ? example.fails()
                : !example.fails()
                        && answer.output().equals(ValueFormatter.console(Fixture.evaluate(example.source())) + "\n");
        check(example, answer, alike);
    }

    @ParameterizedTest
    @MethodSource("dev.slipway.hcl.cases.LanguageCase#files")
    void parsesAlike(LanguageCase example) throws IOException, InterruptedException {
        Answer answer = tofu(example.source() + "\n", "fmt", "-no-color", "-");

        check(example, answer, answer.failed() == example.fails());
    }

    private static void check(LanguageCase example, Answer answer, boolean alike) {
        assertThat(alike)
                .as("%s%nhere: %s%nthere: %s%s", example, example.expected(), answer.output(), answer.errors())
                .isEqualTo(example.difference().isEmpty());
    }

    private static Answer tofu(String input, String... arguments) throws IOException, InterruptedException {
        Path errorFile = directory.resolve("errors");
        ProcessBuilder builder =
                new ProcessBuilder(arguments).directory(directory.toFile()).redirectError(errorFile.toFile());
        builder.command().addFirst(System.getProperty("tofu"));
        builder.environment().put("CHECKPOINT_DISABLE", "1");
        builder.environment().put("TF_CLI_CONFIG_FILE", "/dev/null");
        Process process = builder.start();
        try (OutputStream stdin = process.getOutputStream()) {
            stdin.write(input.getBytes(UTF_8));
        }
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        int status = process.waitFor();
        String errors = new String(Files.readAllBytes(errorFile), UTF_8);
        // The console reports an error in a local value, and then carries on.
        return new Answer(status != 0 || errors.contains("Error: "), output, errors);
    }
}
