package dev.slipway.executor.localfile;

import static dev.slipway.contracts.work.IgnoredChanges.NONE;
import static dev.slipway.executor.step.TestExecutor.attribute;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.configuration.schema.BuiltInSchemas;
import dev.slipway.contracts.crypto.Digests;
import dev.slipway.contracts.work.InstancePlan;
import dev.slipway.contracts.work.PlanResources.Instance;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.step.TestExecutor;
import dev.slipway.hcl.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Checksums, modes and plans are compared with the real provider's in {@code OpenTofuPlansTest}. */
class LocalFileTest {
    private static final String TYPE = "local_file";
    private static final String A = "filename = \"a\", content = \"text\"";

    @TempDir
    Path directory;

    private TestExecutor executor;

    @BeforeEach
    void open() {
        executor = TestExecutor.in(directory);
    }

    @AfterEach
    void close() {
        executor.close();
    }

    @Test
    void aCreateCanBeRepeatedWhereverACrashLeftIt() throws IOException {
        String readOnly = A + ", file_permission = \"0400\"";
        Files.writeString(directory.resolve(".slipway-" + Digests.id("0")), "te");
        ResourceObject first = executor.create(TYPE, readOnly).object();
        assertThat(executor.create(TYPE, readOnly).object()).isEqualTo(first);
        assertThat(directory.toFile().list()).containsExactly("a");
        assertThat(directory.resolve("a")).hasContent("text");
    }

    @Test
    void aDeleteLeavesTheDirectoriesAndCanBeRepeated() {
        ResourceObject file = executor.create(TYPE, "filename = \"new/../d/a\", content = \"\"")
                .object();
        assertThat(directory.resolve("d/a")).isEmptyFile();
        assertThat(executor.delete(TYPE, file).succeeded()).isTrue();
        assertThat(executor.delete(TYPE, file).succeeded()).isTrue();
        assertThat(directory.resolve("d")).isEmptyDirectory();
    }

    @Test
    void aFileThatIsThereKeepsItsModeAndALinkIsFollowed() throws IOException {
        Path real = Files.writeString(directory.resolve("real"), "a longer text");
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
        Files.createSymbolicLink(directory.resolve("a"), real);
        executor.create(TYPE, A);
        assertThat(real).hasContent("text");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                .isEqualTo("rw-r-----");
    }

    @Test
    void aFileMayBeItsOwnSource() throws IOException {
        Files.writeString(directory.resolve("a"), "mine");
        assertThat(executor.create(TYPE, "filename = \"a\", source = \"a\"").succeeded())
                .isTrue();
        assertThat(directory.resolve("a")).hasContent("mine");
    }

    @Test
    void driftIsSeenOnlyByARefreshWhichNeedsNoConfiguration() throws IOException {
        ResourceObject file = executor.create(TYPE, A).object();
        Files.writeString(directory.resolve("a"), "edited");
        Instance orphan = new Instance("a", file, null, null, false);
        assertThat(executor.plan(TYPE, false, NONE, orphan).plans().getFirst().refreshed())
                .isEqualTo(file);
        InstancePlan refreshed = executor.plan(TYPE, true, NONE, orphan).plans().getFirst();
        assertThat(refreshed.refreshed()).isNull();
        assertThat(refreshed.planned()).isNull();
    }

    @Test
    void anObjectOfAnOlderProviderWithoutChecksumsOrMarksIsNoChange() throws IOException {
        Files.writeString(directory.resolve("a"), "");
        ResourceObject pushed = new ResourceObject("""
                {"id": "da39a3ee5e6b4b0d3255bfef95601890afd80709", "filename": "a", "sensitive_content": "",
                 "file_permission": "0777", "directory_permission": "0777"}""", 0, "");
        InstancePlan plan = executor.plan(TYPE, pushed, "filename = \"a\", sensitive_content = \"\"", NONE);
        assertThat(plan.planned()).isEqualTo(plan.refreshed().attributes());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            filename = "a" | Set exactly one of content, sensitive_content, content_base64, source.
            filename = "a", content = "", source = "b" | This block sets content and source.
            filename = "", content = "" | The filename must not be null or empty.
            filename = "a", content_base64 = "YQ" | must be standard Base64
            filename = "a", content = "", file_permission = "0888" | three or four octal digits
            filename = "a", content = "", directory_permission = "1777" | up to "0777", but it is "1777".
            """)
    void badArgumentsFailThePlan(String arguments, String message) {
        String configuration = TestExecutor.configuration(BuiltInSchemas.LOCAL_FILE, arguments);
        StepResult result = executor.plan(TYPE, true, NONE, new Instance("a", null, null, configuration, false));
        assertThat(result.error().message()).contains(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            filename = "d/b", source = "missing" | Cannot read "missing": No such file or directory.
            filename = "b", source = sensitive("missing") | Cannot read (sensitive value): No such file or directory.
            filename = "b", source = "." | Cannot read ".": It is a directory.
            filename = "a/b", content = "" | Cannot write "a/b": A file is in the way.
            filename = ".", content = "" | Cannot write ".": Is a directory.
            """)
    void aCreateThatFailsSaysWhyAndLeavesNothing(String arguments, String message) throws IOException {
        Files.writeString(directory.resolve("a"), "");
        assertThat(executor.create(TYPE, arguments).error().message()).isEqualTo(message);
        assertThat(directory.toFile().list()).containsExactly("a");
    }

    @Test
    void theDataSourcesGiveTextAndBytesAndOneOfThemHidesBoth() throws IOException {
        Files.write(directory.resolve("a"), new byte[] {'a', (byte) 0xff});
        String plain = executor.read(TYPE, "filename = \"a\"").values().getFirst();
        assertThat(attribute(plain, "content")).isEqualTo(Value.of("a\ufffd"));
        assertThat(attribute(plain, "content_base64")).isEqualTo(Value.of("Yf8="));
        assertThat(attribute(plain, "content").isSensitive()).isFalse();
        String hidden = executor.read("local_sensitive_file", "filename = \"a\"")
                .values()
                .getFirst();
        assertThat(attribute(hidden, "content").isSensitive()).isTrue();
        assertThat(attribute(hidden, "content_base64").isSensitive()).isTrue();
        assertThat(attribute(hidden, "id")).isEqualTo(attribute(plain, "content_sha1"));
    }

    @Test
    void aDataSourceRefusesAPipeAndAHugeFile() throws Exception {
        assertThat(new ProcessBuilder("mkfifo", directory + "/pipe").start().waitFor())
                .isZero();
        Files.write(directory.resolve("huge"), new byte[(8 << 20) + 1]);
        assertThat(executor.read(TYPE, "filename = \"pipe\"").error().message()).contains("not a regular file");
        assertThat(executor.read(TYPE, "filename = \"huge\"").error().message()).contains("is 8 MiB");
    }
}
