package dev.slipway.executor.terraform;

import dev.slipway.executor.terraform.lab.ConsulAgent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a task of its own. They share one Consul, with ACLs, which ends with the JVM. */
abstract class TerraformLab {
    private static ConsulAgent shared;

    @TempDir
    Path root;

    ConsulAgent consul;
    TestTask task;

    @BeforeEach
    void prepare() throws IOException {
        consul = sharedConsul();
        task = new TestTask(root.toRealPath(), consul);
    }

    @AfterEach
    void close() {
        if (task != null) {
            task.close();
        }
    }

    private static synchronized ConsulAgent sharedConsul() throws IOException {
        if (shared == null) {
            shared = ConsulAgent.withAcls(
                    Files.createTempDirectory(Files.createDirectories(Path.of("target")), "consul"));
        }
        return shared;
    }
}
