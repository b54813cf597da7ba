package dev.slipway.configuration.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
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

    @ParameterizedTest
    @CsvSource(textBlock = """
            a/b.tf,                      a/b.tf
            ../modules/café au lait,     ../modules/café au lait
            ../project2/a,               ../project2/a
            ~,                           ..
            /srv/a,                      ../../../srv/a
            /,                           ../../..
            """)
    void aPathIsShownFromTheConfigurationsDirectory(String written, String shown) {
        Workspace workspace = workspace(new MemoryTree(Map.of()));

        assertThat(workspace.shownPath(workspace.bundlePath(written))).isEqualTo(shown);
        assertThat(workspace.bundlePath(shown)).isEqualTo(workspace.bundlePath(written));
    }
}
