package dev.slipway.executor.ssh;

import static dev.slipway.executor.ssh.Results.assertEnded;
import static dev.slipway.executor.ssh.Results.assertSucceeded;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.ssh.fleet.FaultyLink;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(HostKind.class)
@Execution(CONCURRENT)
@ResourceLock("the host of UploadTest")
class UploadTest {
    private static final List<String> ODD_NAMES = List.of(
            "a b",
            "-rf",
            "it's",
            "\"q\"",
            "$(touch made)",
            "`touch made`",
            "*",
            "[a]",
            "a\\n",
            "line\nend\n",
            "%s%",
            ".hidden",
            "..dots",
            "~",
            "a;b&c|d",
            "\001\177",
            "n".repeat(255));

    @AutoClose
    private Rig rig;

    private final HostKind kind;
    private final BundleBuilder files = new BundleBuilder();

    UploadTest(HostKind kind) {
        this.kind = kind;
    }

    @BeforeEach
    void startHost(@TempDir Path scratch) {
        rig = new Rig(kind.options(scratch));
    }

    private StepResult upload(String source, String destination) throws InterruptedException {
        return rig.run(rig.target.source(source, destination), files.step());
    }

    private StepResult write(String content, String destination) throws InterruptedException {
        return rig.run(rig.target.content(content, destination));
    }

    @Test
    void everyByteArrivesAtEverySize() throws Exception {
        for (int size : List.of(0, 1, 4000, 16_384, 16_385, 3_000_000)) {
            byte[] bytes = BundleBuilder.noise(size);
            files.file("data", 0644, bytes);

            assertSucceeded(upload("data", "data"));
            assertThat(Arrays.mismatch(Files.readAllBytes(rig.file("data")), bytes))
                    .as("the first difference in %d bytes", size)
                    .isEqualTo(-1);
        }
    }

    @Test
    void contentStaysText() throws Exception {
        String text = "-n '$HOME' `id` %s \\c \\0101 \0001 caf\u00e9\r\n\n";

        assertSucceeded(write(text, "text"));
        assertThat(rig.file("text")).hasBinaryContent(text.getBytes(UTF_8));
        assertSucceeded(write("", "caf\u00e9"));
        assertThat(rig.sh("printf '%s\\n' caf*")).isEqualTo("caf\u00e9\n");
    }

    @Test
    void parentsAreMadeAndATildeIsTheHome() throws Exception {
        assertSucceeded(write("1", "missing/deeper/run.sh"));
        assertSucceeded(write("2", "~/a"));
        assertSucceeded(write("3", rig.file("absolute/b").toString()));

        assertThat(rig.file("missing/deeper/run.sh")).hasContent("1");
        assertThat(rig.file("a")).hasContent("2");
        assertThat(rig.file("absolute/b")).hasContent("3");
        assertThat(rig.file("~")).doesNotExist();
        rig.sh("mkdir usual");
        assertThat(Rig.mode(rig.file("missing"))).isEqualTo(Rig.mode(rig.file("usual")));
        assertEnded(write("4", "~no-such-user/c"), StepStatus.FAILED, "upload_failed", "no user ~no-such-user");
    }

    @Test
    void aFileSentToADirectoryKeepsItsName() throws Exception {
        files.file("conf/app.ini", "x");

        assertSucceeded(upload("conf/app.ini", "new/"));
        assertSucceeded(upload("conf/app.ini", "~"));
        assertSucceeded(write("y", "new"));

        assertThat(rig.file("new/app.ini")).hasContent("x");
        assertThat(rig.file("app.ini")).hasContent("x");
        assertThat(rig.file("new/tf-file-content")).hasContent("y");
    }

    @Test
    void modesAreKept() throws Exception {
        files.file("app/run", 0755, new byte[1])
                .file("app/private/key", 0600, new byte[20_000])
                .file("app/frozen", 0444, new byte[1])
                .directory("app/private", 0700)
                .directory("app/empty", 0750);

        for (int time = 0; time < 2; time++) {
            assertSucceeded(upload("app", "~"));
            assertSucceeded(upload("app/run", "run"));
            assertSucceeded(upload("app/frozen", "frozen"));
        }

        assertThat(Rig.mode(rig.file("run"))).isEqualTo("rwxr-xr-x");
        assertThat(Rig.mode(rig.file("frozen"))).isEqualTo("r--r--r--");
        assertThat(Rig.mode(rig.file("app"))).isEqualTo("rwxr-xr-x");
        assertThat(Rig.mode(rig.file("app/run"))).isEqualTo("rwxr-xr-x");
        assertThat(Rig.mode(rig.file("app/frozen"))).isEqualTo("r--r--r--");
        assertThat(Rig.mode(rig.file("app/private"))).isEqualTo("rwx------");
        assertThat(Rig.mode(rig.file("app/private/key"))).isEqualTo("rw-------");
        assertThat(Rig.mode(rig.file("app/empty"))).isEqualTo("rwxr-x---");
    }

    @Test
    void contentKeepsTheModeOfTheFileItReplacesAndWritesThroughALink() throws Exception {
        rig.sh("echo old >key; chmod 400 key; echo old >real; ln -s real link");

        assertSucceeded(write("new", "key"));
        assertSucceeded(write("new", "link"));

        assertThat(rig.file("key")).hasContent("new");
        assertThat(Rig.mode(rig.file("key"))).isEqualTo("r--------");
        assertThat(rig.file("link")).isSymbolicLink();
        assertThat(rig.file("real")).hasContent("new");
    }

    @Test
    void aTrailingSlashSendsOnlyTheContents() throws Exception {
        files.file("site/index", "i").file("site/css/main", "m");
        rig.sh("mkdir whole contents");

        assertSucceeded(upload("site", "whole"));
        assertSucceeded(upload("site/", "contents"));
        assertSucceeded(upload("site", "renamed/copy"));
        assertSucceeded(upload("site/", "made/too/"));

        assertThat(rig.sh("find whole contents renamed made -type f").lines())
                .containsExactlyInAnyOrder(
                        "whole/site/index",
                        "whole/site/css/main",
                        "contents/index",
                        "contents/css/main",
                        "renamed/copy/index",
                        "renamed/copy/css/main",
                        "made/too/index",
                        "made/too/css/main");
        assertThat(rig.sh("find . -name '.slipway-*'")).isEmpty();
    }

    @Test
    void aDirectoryIsMergedIntoWhatIsThere() throws Exception {
        files.file("site/css/main", "new").file("site/linked/file", "new");
        rig.sh("mkdir -p www/css elsewhere; echo old >www/css/main; echo kept >www/css/other");
        rig.sh("ln -s ../elsewhere www/linked; chmod 711 www");

        assertSucceeded(upload("site/", "www"));

        assertThat(rig.file("www/css/main")).hasContent("new");
        assertThat(rig.file("www/css/other")).hasContent("kept");
        assertThat(rig.file("elsewhere/file")).hasContent("new");
        assertThat(Rig.mode(rig.file("www"))).isEqualTo("rwx--x--x");
    }

    @Test
    void oddNamesStayNames() throws Exception {
        ODD_NAMES.forEach(name -> files.file("odd/" + name + "/" + name, name));

        assertSucceeded(upload("odd", "~"));
        assertSucceeded(upload("odd", "~"));
        for (String name : ODD_NAMES) {
            assertSucceeded(write(name, "single/" + name));

            assertThat(rig.file("odd/" + name + "/" + name)).hasBinaryContent(name.getBytes(UTF_8));
            assertThat(rig.file("single/" + name)).hasBinaryContent(name.getBytes(UTF_8));
        }
        assertThat(rig.host.home().toFile().list()).containsExactlyInAnyOrder(".slipway", "odd", "single");
        assertThat(rig.file("odd").toFile().list()).hasSameSizeAs(ODD_NAMES);
    }

    @Test
    void manyFilesArrive() throws Exception {
        for (int i = 0; i < 500; i++) {
            files.file("many/" + i % 2 + "/" + i, 0644, BundleBuilder.noise(i % 100 == 0 ? 20_000 + i : i));
        }
        rig.sh("mkdir -p many/0");

        assertSucceeded(upload("many/", "many"));

        for (int i = 0; i < 500; i++) {
            assertThat(rig.file("many/" + i % 2 + "/" + i))
                    .hasBinaryContent(BundleBuilder.noise(i % 100 == 0 ? 20_000 + i : i));
        }
    }

    @Test
    void whatStandsInTheWayIsNamedAndLeftAlone() throws Exception {
        files.file("site/index", "i");
        rig.sh("echo kept >plain; mkdir -p www/index");

        assertEnded(write("x", "plain/below"), StepStatus.FAILED, "upload_failed", "plain");
        assertEnded(upload("site", "plain"), StepStatus.FAILED, "upload_failed", "plain is not a directory");
        RecordedStep step = files.step();
        assertEnded(rig.run(rig.target.source("site/", "www"), step), StepStatus.FAILED, "upload_failed");

        assertThat(step.printed()).contains("index is a directory");
        assertThat(rig.file("plain")).hasContent("kept");
        assertThat(rig.sh("find . -name '.slipway-*'")).isEmpty();
    }

    @Test
    void aDirectoryThatMayNotBeWrittenIsNamed() throws Exception {
        assumeTrue(!rig.target.user.equals("root"), "Root may write anywhere.");
        files.file("site/index", "i");
        rig.sh("mkdir locked; echo old >locked/open; chmod 555 locked");

        assertEnded(write("x", "locked/new"), StepStatus.FAILED, "upload_failed", "locked/new: Permission denied");
        assertEnded(write("x".repeat(99_999), "locked/a/b"), StepStatus.FAILED, "upload_failed", "Permission denied");
        assertEnded(upload("site", "locked"), StepStatus.FAILED, "upload_failed", "Permission denied");
        assertSucceeded(write("new", "locked/open"));

        assertThat(rig.file("locked/open")).hasContent("new");
    }

    @Test
    void anUploadThatIsCutOffIsSentAgainAndLeavesNothingBehind() throws Exception {
        byte[] bytes = BundleBuilder.noise(2_000_000);
        files.file("big", 0644, bytes);
        try (FaultyLink link = new FaultyLink(rig.host)) {
            rig.target.port = link.port();
            link.cutAfter(1_000_000);

            assertSucceeded(upload("big", "into/big"));

            assertThat(link.cuts()).isEqualTo(1);
        }
        assertThat(Arrays.mismatch(Files.readAllBytes(rig.file("into/big")), bytes))
                .isEqualTo(-1);
        assertThat(rig.file("into").toFile().list()).containsExactly("big");
    }
}
