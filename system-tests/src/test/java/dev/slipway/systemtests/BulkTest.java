package dev.slipway.systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.systemtests.harness.Cluster;
import dev.slipway.systemtests.harness.Host;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.Stack;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** More bytes than a program could hold: the CLI and each of the cluster's services have a heap of 512 MiB. */
@SystemTest
@Tag("slow")
final class BulkTest {
    @Test
    void anUploadOf400MibArrivesAndAScriptPrintsAGib(Lab lab, Cluster cluster) throws IOException {
        lab.closeLater(cluster.storage()::deleteLargeBlobs);
        Host host = lab.hosts(1).getFirst();
        Stack stack = lab.stack(cluster, "bulk").on(List.of(host));
        Path source = stack.directory().resolve("noise");
        Random random = new Random(1);
        byte[] mebibyte = new byte[1 << 20];
        try (OutputStream out = Files.newOutputStream(source)) {
            for (int written = 0; written < 400; written++) {
                random.nextBytes(mebibyte);
                out.write(mebibyte);
            }
        }

        stack.apply().succeeded();

        assertThat(Files.mismatch(source, Path.of(host.variables().directory(), "noise")))
                .isEqualTo(-1);
        String log = stack.cli().run("logs", stack.lastRun().id()).succeeded().out();
        assertThat(log.lines().filter(line -> line.contains("the ") || line.contains("left out")))
                .anyMatch(line -> line.endsWith("the start"))
                .anyMatch(line -> line.contains("bytes of output left out"))
                .anyMatch(line -> line.endsWith("the end"));
    }
}
