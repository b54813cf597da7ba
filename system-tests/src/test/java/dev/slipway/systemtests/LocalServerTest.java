package dev.slipway.systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Outcome;
import dev.slipway.systemtests.harness.Processes;
import dev.slipway.systemtests.harness.Program;
import dev.slipway.systemtests.harness.Stack;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The local server starts when it is needed, whatever came before, or says why it cannot. */
@SystemTest
final class LocalServerTest {
    private static final int START_FAILED = 11;

    @Test
    void aTakenPortIsNamed(Lab lab) throws IOException {
        ServerSocket other = lab.closeLater(new ServerSocket(0, 1, InetAddress.getLoopbackAddress()));
        String port = Integer.toString(other.getLocalPort());
        LocalInstance server = lab.closeLater(new LocalInstance("taken-port"));

        Outcome outcome = server.cli().with("SLIPWAY_PORT", port).run("runs").exited(1);

        assertThat(outcome.err()).contains("cannot listen on port " + port, "SLIPWAY_PORT");
        assertThat(Processes.naming(server.home())).isEmpty();
    }

    @Test
    void aSecondServerOnOneHomeIsRefused(LocalInstance server) throws IOException {
        ProcessHandle first = server.process();

        Outcome second = server.cli().run("start").exited(START_FAILED);

        assertThat(second.err()).contains("already running", server.home().toString(), "pid " + first.pid());
        server.cli().run("runs").succeeded();
        assertThat(server.process()).isEqualTo(first);
    }

    @Test
    void theHomeIsPrivate(LocalInstance server) throws IOException {
        assertThat(mode(server.home())).isEqualTo("rwx------");
        for (String file : List.of("token", "secret-key", "connections.properties")) {
            assertThat(mode(server.home().resolve(file))).as(file).isEqualTo("rw-------");
        }
    }

    @Test
    void aFollowedRunOutlastsAKilledServer(Lab lab, LocalInstance server) throws IOException {
        LongScript script = new LongScript(lab, server, lab.hosts(2));
        ProcessHandle orphan = server.postgres();

        Processes.kill(server.process());

        script.endOneScript();
        script.finish();
        assertThat(Processes.runs(orphan)).isFalse();
    }

    @Test
    @Tag("slow")
    void theNextCommandStartsItAfterEverythingWasKilled(Lab lab, LocalInstance server) throws IOException {
        LongScript script = new LongScript(lab, server, lab.hosts(2));
        for (ProcessHandle process : List.of(script.cli().handle(), server.process(), server.postgres())) {
            Processes.kill(process);
        }
        // After a reboot, the recorded ids may be those of other processes.
        Program bystander = lab.closeLater(new Program(List.of("sleep", "600"), Map.of(), lab.directory()));
        for (String file : List.of("server.pid", "postgresql/data/postmaster.pid")) {
            Path path = server.home().resolve(file);
            Files.writeString(
                    path,
                    Files.readString(path)
                            .replaceFirst(
                                    "\\d+", Long.toString(bystander.handle().pid())));
        }
        script.endOneScript();

        assertThat(server.cli().run("show", script.run()).succeeded().err()).contains("Starting the local server");

        script.lateHost().create("release");
        script.assertRanOnce();
        assertThat(Processes.runs(bystander.handle())).isTrue();
    }

    @Test
    void aRunOutlastsAKilledPostgres(Lab lab, LocalInstance server) throws IOException {
        LongScript script = new LongScript(lab, server, lab.hosts(2));
        ProcessHandle before = server.process();

        Processes.kill(server.postgres());

        // A command that meets the outage waits it out.
        assertThat(server.cli().run("runs").succeeded().out()).contains(script.run());
        script.endOneScript();
        script.finish();
        assertThat(server.process()).isEqualTo(before);
    }

    @Test
    void stopEndsEverythingAndStartFindsTheDataAgain(Lab lab, LocalInstance server) throws IOException {
        Stack stack = lab.stack(server, "greeting");
        stack.apply("-var", "word=kept").succeeded();
        List<ProcessHandle> processes = List.of(server.process(), server.postgres());

        assertThat(server.cli().run("stop").succeeded().err()).contains("Stopped the local server");
        assertThat(processes).noneMatch(Processes::runs);

        Program foreground = lab.closeLater(server.cli().start("start"));
        foreground.awaitPrinted("is listening at " + server.address());
        assertThat(stack.cli().run("output", "-raw", "word").succeeded().out()).isEqualTo("KEPT");

        foreground.handle().destroy();
        foreground.await().succeeded();
        assertThat(Processes.naming(server.home())).isEmpty();
    }

    private static String mode(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }
}
