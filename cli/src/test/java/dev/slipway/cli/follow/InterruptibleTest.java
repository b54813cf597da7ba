package dev.slipway.cli.follow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slipway.cli.client.Api;
import dev.slipway.cli.client.Content;
import dev.slipway.cli.shell.Shell;
import dev.slipway.cli.shell.Style;
import dev.slipway.cli.testing.Runs;
import dev.slipway.cli.testing.ScriptedServer;
import dev.slipway.cli.testing.TestShell;
import dev.slipway.contracts.api.ChangeCounts;
import dev.slipway.contracts.api.PlanView;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.RunView;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class InterruptibleTest {
    private static final String CANCEL = "POST /v1/runs/r1/cancel";

    @TempDir
    Path directory;

    private final ScriptedServer server = new ScriptedServer();
    private TestShell shell;
    private Interruptible interruptible;
    private Follower follower;

    @BeforeEach
    void create() {
        shell = new TestShell(directory).with("SLIPWAY_ADDR", server.address());
        Shell process = shell.shell();
        Api api = Api.of(process);
        interruptible = new Interruptible(process, api);
        follower = new Follower(process, api, new JsonNarrator(process), Style.PLAIN, Follower.Approval.AWAIT);
        server.on(
                "GET /v1/runs/r1/plan",
                ScriptedServer.json(
                        new PlanView(new ChangeCounts(1, 0, 0, 0), List.of(), List.of(), List.of(), List.of())));
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"INT", "TERM"})
    void aSignalCancelsTheRunEvenBeforeItsIdIsKnown(String signal) throws InterruptedException {
        server.on(CANCEL, ScriptedServer.json(Runs.run(RunStatus.APPLYING)));
        server.on(
                "GET /v1/runs/r1/events",
                server.pausing("", CANCEL, ScriptedServer.events(1, Runs.changed(Runs.run(RunStatus.CANCELLED)))));

        RunView ended = interruptible.run(
                () -> {
                    shell.signal(signal);
                    return Runs.run(RunStatus.QUEUED);
                },
                follower);

        assertThat(ended.status()).isEqualTo(RunStatus.CANCELLED);
    }

    @Test
    void aSecondSignalLeavesThoughTheServerIsSilent() {
        server.on("GET /v1/runs/r1/events", exchange -> {
            shell.signal("INT");
            server.await("never");
        });
        server.on(CANCEL, exchange -> {
            shell.signal("INT");
            server.await("never");
        });

        assertThatThrownBy(() -> interruptible.run(() -> Runs.run(RunStatus.QUEUED), follower))
                .hasMessageContainingAll("Left without waiting", "slipway show r1");
    }

    @Test
    void aSignalStopsAnUpload() {
        Content bundle = interruptible.stoppable(out -> {
            out.write(new byte[10]);
            shell.signal("INT");
            out.write(new byte[10]);
        });
        ByteArrayOutputStream sent = new ByteArrayOutputStream();

        assertThatThrownBy(() -> interruptible.run(() -> upload(bundle, sent), follower))
                .hasMessageContaining("Nothing was started");
        assertThat(sent.size()).isEqualTo(10);
    }

    @Test
    void anUploadThatTheServerMayHaveAcceptedIsRepeatedAndCancelled() throws InterruptedException {
        server.on(CANCEL, ScriptedServer.json(Runs.run(RunStatus.APPLYING)));
        server.on(
                "GET /v1/runs/r1/events",
                server.pausing("", CANCEL, ScriptedServer.events(1, Runs.changed(Runs.run(RunStatus.CANCELLED)))));
        Content bundle = interruptible.stoppable(out -> out.write(new byte[10]));

        RunView ended = interruptible.run(
                () -> {
                    upload(bundle, OutputStream.nullOutputStream());
                    shell.signal("INT");
                    return upload(bundle, OutputStream.nullOutputStream());
                },
                follower);

        assertThat(ended.status()).isEqualTo(RunStatus.CANCELLED);
    }

    private static RunView upload(Content bundle, OutputStream out) {
        try {
            bundle.writeTo(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Runs.run(RunStatus.QUEUED);
    }
}
