package dev.slipway.systemtests.deployment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.Release;
import dev.slipway.standalone.machine.Loopback;
import dev.slipway.standalone.machine.PrivateFiles;
import dev.slipway.systemtests.harness.Api;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.Outcome;
import dev.slipway.systemtests.harness.Processes;
import dev.slipway.systemtests.harness.Program;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The archive of {@code ./dev dist}, unpacked outside the checkout by a user who is not root. */
@SystemTest
@Tag("slow")
final class ArchiveTest {
    private static final Pattern PAGE = Pattern.compile("(?m)^ +(web-\\d) +(http://127\\.0\\.0\\.1:\\d+/) ");
    private static final boolean ROOT = System.getProperty("user.name").equals("root");
    private static final int USER = 54321;

    /** Gives the user an account that only this command sees, since sshd needs one, and then becomes that user. */
    private static final String AS_USER = """
            mount --bind "$1" /etc/passwd && shift && exec setpriv --reuid=%d --regid=%1$d --clear-groups "$@"
            """.formatted(USER);

    private Path parent;
    private Path home;
    private int port;

    @Test
    void itRunsTheDemo(Lab lab) throws IOException {
        makeUser(lab);
        Path archive = Path.of(Program.run("./dev", "dist", parent.toString())
                .succeeded()
                .out()
                .strip());
        Path tree = home.resolve("slipway-" + Release.version());
        String link = home.resolve("slipway").toString();

        assertThat(run("id", "-u").succeeded().out().strip()).isNotEqualTo("0");
        run("tar", "-xzf", archive.toString()).succeeded();
        run("ln", "-s", tree.getFileName() + "/bin/slipway", link).succeeded();
        run("chmod", "-R", "a-w", tree.toString()).succeeded();
        lab.closeLater(() -> run("chmod", "-R", "u+w", tree.toString()));
        lab.closeLater(() -> run(link, "stop"));
        String printed = run(link, "demo").succeeded().out();

        assertThat(printed).contains("Apply complete!", tree.getFileName() + "/bin/slipway stop");
        List<MatchResult> pages = PAGE.matcher(printed).results().toList();
        assertThat(pages).hasSize(3);
        for (MatchResult page : pages) {
            assertThat(Api.fetch(HttpRequest.newBuilder(URI.create(page.group(2)))))
                    .asString(UTF_8)
                    .contains("Hello from " + page.group(1));
        }
        assertThat(run(
                                "bash",
                                "-c",
                                "source \"$1\" && complete -p slipway",
                                "bash",
                                tree + "/share/bash-completion/completions/slipway")
                        .succeeded()
                        .out())
                .contains("_slipway");
        assertThat(tree.resolve("share/zsh/site-functions/_slipway")).isNotEmptyFile();
        assertThat(tree.resolve("share/fish/vendor_completions.d/slipway.fish")).isNotEmptyFile();

        // The first apply records its classes, and the next command starts from them.
        run("sh", "-c", "mkdir own && echo 'output \"word\" { value = \"ahoy\" }' >own/main.tf")
                .succeeded();
        run(link, "apply", "-stack", "own", "-auto-approve", "own").succeeded();
        assertThat(run(link, "output", "-stack", "own", "-raw", "word")
                        .succeeded()
                        .out())
                .isEqualTo("ahoy");

        assertThat(Processes.naming(home)).isNotEmpty();
        run(link, "stop").succeeded();
        assertThat(Processes.naming(home)).isEmpty();
    }

    private void makeUser(Lab lab) throws IOException {
        parent = Files.createTempDirectory("slipway-test-").toRealPath();
        lab.closeLater(() -> PrivateFiles.deleteTree(parent));
        home = Files.createDirectory(parent.resolve("a user"));
        port = Loopback.freePort();
        if (ROOT) {
            Files.writeString(
                    parent.resolve("passwd"),
                    Files.readString(Path.of("/etc/passwd")) + "sailor:*:%d:%1$d::%s:/bin/sh\n".formatted(USER, home));
            Program.run("chmod", "-R", "a+rX", parent.toString()).succeeded();
            Program.run("chown", USER + ":" + USER, home.toString()).succeeded();
        }
    }

    private Outcome run(String... words) throws IOException {
        List<String> command = new ArrayList<>();
        if (ROOT) {
            command.addAll(List.of(
                    "unshare",
                    "--mount",
                    "sh",
                    "-c",
                    AS_USER,
                    "sh",
                    parent.resolve("passwd").toString()));
        }
        command.addAll(List.of(
                "env",
                "-i",
                "HOME=" + home,
                "PATH=" + (ROOT ? "/usr/local/bin:/usr/bin:/bin" : System.getenv("PATH")),
                "JAVA_HOME=" + System.getProperty("java.home"),
                "SLIPWAY_PORT=" + port));
        command.addAll(List.of(words));
        return Program.run(command, Map.of(), home);
    }
}
