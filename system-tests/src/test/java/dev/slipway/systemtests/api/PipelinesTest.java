package dev.slipway.systemtests.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.api.RunStatus;
import dev.slipway.systemtests.harness.Build;
import dev.slipway.systemtests.harness.Host;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Stack;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The commands of the three example pipelines, as their files have them. */
@SystemTest
final class PipelinesTest {
    @Test
    void gitHub(Lab lab, LocalInstance server) throws IOException {
        deploy(lab, server, new Pipeline.GitHub(server));
    }

    @Test
    void gitLab(Lab lab, LocalInstance server) throws IOException {
        deploy(lab, server, new Pipeline.GitLab(server));
    }

    @Test
    void jenkins(Lab lab, LocalInstance server) throws IOException {
        deploy(lab, server, new Pipeline.Jenkins(server));
    }

    @Test
    @Tag("slow")
    void aRejectedPlanIsWithdrawn(Lab lab, LocalInstance server) throws IOException {
        String path = path(lab);
        Host host = lab.hosts(1).getFirst();
        for (Pipeline pipeline :
                List.of(new Pipeline.GitHub(server), new Pipeline.GitLab(server), new Pipeline.Jenkins(server))) {
            pipeline.run("propose", checkout(lab, server, host, "rejected"), path);
            pipeline.run("withdraw", lab.directory(), path);

            assertThat(server.api().runs("web").getFirst().status()).isEqualTo(RunStatus.CANCELLED);
        }
        assertThat(host.ledger()).isEmpty();
    }

    /** The pipelines share the stack that they name, so each makes a change of its own. */
    private static void deploy(Lab lab, LocalInstance server, Pipeline pipeline) throws IOException {
        String path = path(lab);
        Host host = lab.hosts(1).getFirst();
        String word = lab.testName();
        Path checkout = checkout(lab, server, host, word);

        assertThat(pipeline.run("plan", checkout, path)).contains("Plan: 1 to add");
        assertThat(pipeline.run("propose", checkout, path)).contains("Plan: 1 to add", "slipway approve");
        assertThat(host.ledger()).isEmpty();

        Path elsewhere = lab.directory();
        String log = pipeline.run("apply", elsewhere, path);

        assertThat(host.ledger()).hasSize(1);
        assertThat(log).contains("(remote-exec): " + host.ledger().getFirst()).doesNotContain(server.token());
        assertThat(pipeline.url()).isEqualTo("https://" + word + ".example");
        try (Stream<Path> files = Files.list(elsewhere)) {
            assertThat(files.filter(file -> file.toString().endsWith(".xml")))
                    .singleElement()
                    .satisfies(report -> assertThat(report).content().contains("name=\"" + host.address() + "\""));
        }
    }

    private static Path checkout(Lab lab, LocalInstance server, Host host, String word) throws IOException {
        Stack files = lab.stack(server, "greeting")
                .on(List.of(host))
                .write("terraform.tfvars", "word = \"" + word + "\"")
                .write("url.tf", "output \"url\" { value = \"https://${var.word}.example\" }");
        return Files.move(files.directory(), lab.directory().resolve("infra")).getParent();
    }

    /** A search path with the packaged CLI on it. */
    private static String path(Lab lab) throws IOException {
        Path program = lab.directory().resolve("slipway");
        List<String> words = Build.cli(List.of()).stream()
                .map(word -> "'" + word.replace("'", "'\\''") + "'")
                .toList();
        Files.writeString(program, "#!/bin/sh\nexec " + String.join(" ", words) + " \"$@\"\n");
        Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwx------"));
        return program.getParent() + ":" + System.getenv("PATH");
    }
}
