package dev.slipway.configuration.tasks.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.slipway.configuration.tasks.TaskRules;
import dev.slipway.configuration.tasks.TaskValues;
import dev.slipway.configuration.tasks.Templates;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.tasks.TaskSetup;
import dev.slipway.contracts.tasks.TaskSource;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the cases under {@code tasks/files/}. */
class FileCasesTest {
    private static SelfSigned identity;
    private static SelfSigned stranger;

    @TempDir
    Path directory;

    private record Outcome(JsonNode result, List<Diagnostic> diagnostics) {}

    /** Fails a second read of a secret, which would give another password. */
    private record LookUps(FileCase from, Set<String> read) implements Templates {
        @Override
        public Optional<String> env(String name) {
            return Optional.ofNullable(from.pairs("environment").get(name));
        }

        @Override
        public Optional<String> key(String path) {
            return Optional.ofNullable(from.pairs("keys").get(path));
        }

        @Override
        public Optional<JsonNode> secret(String path) {
            assertThat(read.add(path)).as("first read of %s", path).isTrue();
            return Optional.ofNullable(from.pairs("secrets").get(path)).map(json -> Json.read(json, JsonNode.class));
        }
    }

    @BeforeAll
    static void makeCertificates() throws Exception {
        identity = SelfSigned.make();
        stranger = SelfSigned.make();
    }

    static List<FileCase> cases() throws Exception {
        return FileCase.all();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void givesWhatTheCaseSays(FileCase given) throws IOException {
        write(given, text -> text);
        verify(given, load(given));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void givesTheSameAsSavedOnWindows(FileCase given) throws IOException {
        write(
                given,
                text -> text.isEmpty() || text.contains("$CERT") || text.contains("$KEY")
                        ? text
                        : "\uFEFF" + text.replace("\n", "\r\n"));
        verify(given, load(given));
    }

    @Test
    void damagedFilesGiveDiagnosticsAndNoOtherFailure() throws Exception {
        Random random = new Random(1);
        List<String> pieces =
                List.of("", "{", "}", "[", "]", "\"", "=", ",", "\\", "${", "{{", "<<", "/*", "\n", "-", ".", "\0");
        int refused = 0;
        for (FileCase given : cases()) {
            for (int round = 0; round < Integer.getInteger("rounds", 10); round++) {
                write(given, text -> {
                    int start = random.nextInt(text.length() + 1);
                    int end = Math.min(text.length(), start + random.nextInt(8));
                    return text.substring(0, start) + pieces.get(random.nextInt(pieces.size())) + text.substring(end);
                });
                refused += Diagnostic.hasErrors(load(given).diagnostics()) ? 1 : 0;
            }
        }
        assertThat(refused).isGreaterThan(cases().size());
    }

    @ParameterizedTest
    @ValueSource(strings = {"[", "{ a ", "{ a = ", "\"label\" "})
    void runawayNestingIsOneError(String opening) throws IOException {
        Files.writeString(
                directory.resolve("sync.hcl"), (opening.equals("[") ? "a = " : "a ") + opening.repeat(100_000));
        assertThat(load(new FileCase("deep", Map.of())).diagnostics())
                .extracting(Diagnostic::summary)
                .containsExactly("Nesting too deep");
    }

    @Test
    void theExamplesOfTheReferenceLoad() throws IOException {
        List<String> examples = Pattern.compile("(?s)```(?:hcl|json)\n(.*?)```")
                .matcher(Files.readString(Path.of("../../docs/task-configuration.md")))
                .results()
                .map(found -> found.group(1))
                .toList();
        assertThat(examples).isNotEmpty();
        for (String example : examples) {
            Files.writeString(directory.resolve("sync.hcl"), example);
            assertThat(SyncConfiguration.load(List.of(Path.of("sync.hcl")), directory, Map.of())
                            .warnings())
                    .isEmpty();
        }
    }

    private void write(FileCase given, UnaryOperator<String> change) throws IOException {
        for (Map.Entry<String, String> file : given.files().entrySet()) {
            Path path = directory.resolve(file.getKey());
            Files.createDirectories(path.getParent());
            String text = change.apply(file.getValue())
                    .replace("$CERT", identity.certificate())
                    .replace("$KEY", identity.key())
                    .replace("$OTHER_KEY", stranger.key());
            Files.write(path, text.getBytes(UTF_8));
        }
    }

    private Outcome load(FileCase given) {
        Map<String, String> environment = new HashMap<>(given.pairs("environment"));
        environment.put("HOME", directory.toString());
        Map<String, Object> result = new HashMap<>();
        try {
            if (!given.lines("task-file").isEmpty()) {
                TaskFile file = SyncConfiguration.loadTask(
                        Path.of(given.lines("task-file").getFirst()), directory, environment);
                result.put("spec", file.spec(new LookUps(given, new HashSet<>())));
                result.put("working_dir", file.workingDirectory());
                result.put("consul", file.consul().orElse(null));
                result.put("vault", file.vault().orElse(null));
                return new Outcome(tree(result), file.warnings());
            }
            List<String> paths = given.lines("paths").isEmpty() ? List.of("sync.hcl") : given.lines("paths");
            SyncConfiguration loaded =
                    SyncConfiguration.load(paths.stream().map(Path::of).toList(), directory, environment);
            TaskSetup setup = loaded.setup(new LookUps(given, new HashSet<>()));
            List<TaskSource> tasks = loaded.tasks(new LookUps(given, new HashSet<>()));
            tasks.forEach(task -> assertThat(TaskRules.check(task, setup)).isEmpty());
            result.put("setup", setup);
            result.put("tasks", tasks);
            result.put("names", loaded.taskNames());
            result.put(
                    "complete",
                    tasks.stream()
                            .map(task -> TaskRules.complete(task.spec(), setup))
                            .toList());
            result.put(
                    "values",
                    tasks.stream().map(task -> TaskValues.of(task.spec())).toList());
            result.put("log_level", loaded.logLevel());
            result.put("port", loaded.port());
            result.put("port_is_set", loaded.portIsSet());
            result.put("syslog", loaded.syslog().orElse(null));
            result.put("tls", loaded.tls().orElse(null));
            result.put("vault", loaded.vault().orElse(null));
            result.put("registration", loaded.registration().orElse(null));
            return new Outcome(tree(result), loaded.warnings());
        } catch (DiagnosticException e) {
            return new Outcome(tree(Map.of()), e.diagnostics());
        }
    }

    private JsonNode tree(Map<String, Object> result) {
        return Json.read(
                Json.text(result)
                        .replace(directory.toString(), "$DIR")
                        .replace(identity.certificate().replace("\n", "\\n") + "\\n", "$CERT")
                        .replace(identity.key().replace("\n", "\\n") + "\\n", "$KEY"),
                JsonNode.class);
    }

    private void verify(FileCase given, Outcome outcome) {
        List<String> found = outcome.diagnostics().stream().map(this::describe).toList();
        List<String> expected = given.lines("problems");
        assertThat(found).hasSameSizeAs(expected);
        for (int index = 0; index < expected.size(); index++) {
            String[] parts = expected.get(index).split(": ", 2);
            assertThat(found.get(index)).startsWith(parts[0] + ": ").contains(parts[1]);
        }
        for (String line : given.lines("expect")) {
            String[] parts = line.split(" = ", 2);
            JsonNode actual = outcome.result().at(parts[0]);
            assertThat(actual.isMissingNode() ? JsonNodeFactory.instance.nullNode() : actual)
                    .as(parts[0])
                    .isEqualTo(Json.read(parts[1], JsonNode.class));
        }
        given.lines("hidden").forEach(secret -> assertThat(found).noneMatch(message -> message.contains(secret)));
    }

    private String describe(Diagnostic diagnostic) {
        SourceRange range = diagnostic.range();
        return (diagnostic.severity().name().toLowerCase(Locale.ROOT)
                        + (range == null ? "" : " " + range.file() + ":" + range.line()) + ": " + diagnostic.summary()
                        + "; "
                        + diagnostic.detail())
                .replace(directory.toString(), "$DIR");
    }
}
