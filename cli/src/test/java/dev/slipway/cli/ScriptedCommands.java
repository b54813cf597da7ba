package dev.slipway.cli;

import dev.slipway.cli.testing.Plans;
import dev.slipway.cli.testing.RunningHome;
import dev.slipway.cli.testing.Runs;
import dev.slipway.cli.testing.ScriptedServer;
import dev.slipway.cli.testing.TestShell;
import dev.slipway.contracts.api.ChangeAction;
import dev.slipway.contracts.api.Page;
import dev.slipway.contracts.api.RunEvent;
import dev.slipway.contracts.api.RunStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs whole commands, against a server that gives set answers. */
@Timeout(120)
abstract class ScriptedCommands {
    static final String SUBMIT = "POST /v1/stacks/web/runs";
    static final String EVENTS = "GET /v1/runs/r1/events";
    static final String APPROVE = "POST /v1/runs/r1/approve";
    static final String CANCEL = "POST /v1/runs/r1/cancel";

    @TempDir
    Path directory;

    final ScriptedServer server = new ScriptedServer();
    TestShell shell;

    @BeforeEach
    void create() throws IOException {
        Files.writeString(directory.resolve("main.tf"), "variable \"v\" { default = \"\" }\n");
        shell = new TestShell(directory)
                .with("SLIPWAY_ADDR", server.address())
                .with("SLIPWAY_TOKEN", "token")
                .with("SLIPWAY_STACK", "web");
        server.on(SUBMIT, ScriptedServer.json(Runs.run(RunStatus.QUEUED)));
        server.on("GET /v1/runs/r1/plan", ScriptedServer.json(Plans.of(Plans.change("a.b", ChangeAction.CREATE))));
        server.on(
                EVENTS,
                ScriptedServer.text(200, statuses(1, RunStatus.QUEUED, RunStatus.APPLYING, RunStatus.SUCCEEDED)));
    }

    @AfterEach
    void stop() {
        server.close();
    }

    void awaitApproval(String route, RunStatus end) {
        server.on(route, ScriptedServer.json(Runs.run(end)));
        server.on(EVENTS, server.pausing(statuses(1, RunStatus.AWAITING_APPROVAL), route, statuses(2, end)));
    }

    static ScriptedServer.Answer runs(RunStatus... newestFirst) {
        return ScriptedServer.json(
                new Page<>(Stream.of(newestFirst).map(Runs::run).toList(), null));
    }

    static String statuses(int firstId, RunStatus... statuses) {
        return ScriptedServer.events(
                firstId, Stream.of(statuses).map(Runs::run).map(Runs::changed).toArray(RunEvent[]::new));
    }

    /** Makes the scripted server the local one. */
    RunningHome runningHome() throws IOException {
        Path home = directory.resolve("slipway-home");
        shell.with("SLIPWAY_ADDR", "").with("SLIPWAY_TOKEN", "").with("SLIPWAY_HOME", home.toString());
        return new RunningHome(home, server.address());
    }

    int run(String command) {
        return Main.execute(shell.shell(), List.of(command.split(" ")));
    }
}
