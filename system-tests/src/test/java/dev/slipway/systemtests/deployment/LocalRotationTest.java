package dev.slipway.systemtests.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.crypto.Sealer;
import dev.slipway.systemtests.harness.Cli;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Stack;
import dev.slipway.systemtests.harness.SystemTest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The steps by which the local server gets a new secret key. */
@SystemTest
@Tag("slow")
final class LocalRotationTest {
    @Test
    void itsDataIsReadWithTheNewKey(Lab lab) throws Exception {
        LocalInstance server = lab.closeLater(new LocalInstance("rotation"));
        Stack stack = lab.stack(server).write("main.tf", "output \"word\" { value = \"kept\" }");
        Cli cli = stack.cli();
        stack.apply().succeeded();
        cli.run("stop").succeeded();
        Path file = server.home().resolve("secret-key");
        String old = Files.readString(file).strip();

        Files.writeString(file, Base64.getEncoder().encodeToString(Sealer.randomBytes(Sealer.KEY_BYTES)) + "\n");
        cli.with("SLIPWAY_PREVIOUS_SECRET_KEY", old).run("runs").succeeded();
        assertThat(server.storage().tables().get("keys")).hasLineCount(2);
        cli.run("stop").succeeded();

        assertThat(cli.run("output", "-raw", "word").succeeded().out()).isEqualTo("kept");
        assertThat(server.storage().tables().get("keys")).hasLineCount(1);
    }
}
