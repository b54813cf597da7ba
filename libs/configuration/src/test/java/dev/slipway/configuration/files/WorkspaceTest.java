package dev.slipway.configuration.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.configuration.Limits;
import dev.slipway.configuration.evaluation.Rehearsal;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkspaceTest {
    private static Workspace workspace(FileTree tree) {
        return new Workspace(tree, "/home/ann/project/", "/home/ann");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            .,                    '',                                     /home/ann/project
            ./a//b/,              a/b,                                    /home/ann/project/a/b
            ~/project/a,          a,                                      /home/ann/project/a
            ../project/a,         a,                                      /home/ann/project/a
            ~a,                   ~a,                                     /home/ann/project/~a
            ../project2/a,        .slipway/outside/home/ann/project2/a,   /home/ann/project2/a
            ~,                    .slipway/outside/home/ann,              /home/ann
            ../../../../../srv/a, .slipway/outside/srv/a,                 /srv/a
            /,                    .slipway/outside,                       /
            """)
    void everyPathHasOnePlaceInTheBundle(String written, String inBundle, String absolute) {
        Workspace workspace = workspace(new MemoryTree(Map.of()));

        assertThat(workspace.bundlePath(written)).isEqualTo(inBundle);
        assertThat(workspace.absolutePath(inBundle)).isEqualTo(absolute);
    }

    @Test
    void aRehearsalFindsTheOutsideFilesThatAreNamed() {
        String main = """
                variable "key" { default = "~/.ssh/id" }
                variable "unset" {}
                resource "terraform_data" "a" {
                  count = var.unset
                  input = "/srv/run.sh"
                  connection {
                    host        = self.id
                    private_key = file(var.key)
                    password    = fileexists("/absent") ? "" : file("../site/a")
                  }
                  provisioner "file" {
                    source      = "../site"
                    destination = "www"
                  }
                  provisioner "remote-exec" { script = self.output }
                }
                """;
        Map<String, String> files = new HashMap<>(Map.of("main.tf", main));
        Stream.of("/home/ann/.ssh/id", "/home/ann/.ssh/other", "/home/ann/site/a", "/home/ann/site/b", "/srv/run.sh")
                .forEach(path -> files.put(Workspace.OUTSIDE + path, "text"));
        RecordingTree tree = new RecordingTree(new MemoryTree(files));
        Workspace workspace = workspace(tree);

        assertThat(Rehearsal.validate(workspace, Limits.DEFAULT, Map.of(), Instant.EPOCH)
                        .diagnostics())
                .isEmpty();

        assertThat(tree.outside())
                .extracting(entry -> workspace.absolutePath(entry.path()))
                .containsExactly("/home/ann/.ssh/id", "/home/ann/site", "/srv/run.sh");
    }
}
