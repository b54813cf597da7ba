package dev.slipway.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.cli.testing.ScriptedServer;
import dev.slipway.cli.testing.TestShell;
import dev.slipway.contracts.api.Page;
import dev.slipway.contracts.api.StateChangeView;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The state commands, against a server that gives set answers. */
@Timeout(120)
class StateCommandsTest {
    private static final String STATE = "/v1/stacks/web/state";

    @TempDir
    Path directory;

    private final ScriptedServer server = new ScriptedServer();
    private TestShell shell;

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void listGivesEachInstanceOnceInTerraformsOrder() {
        server.on(
                "GET " + STATE + "/addresses",
                ScriptedServer.json(new Page<>(List.of("module.m.t.a", "t.a[10]"), "2")),
                ScriptedServer.json(new Page<>(List.of("t.a[2]", "t.a[2] (deposed object 00000001)", "t.b"), null)));

        assertThat(run("state", "list", "t.a", "module.m")).isZero();
        assertThat(shell.out().lines()).containsExactly("t.a[2]", "t.a[10]", "module.m.t.a");
        assertThat(run("state", "list", "t.z")).isOne();
        assertThat(shell.err()).contains("The state has no t.z.");
    }

    @Test
    void pullKeepsNumbersAsTheyAre() {
        String number = "1." + "0".repeat(2000);
        server.on("GET " + STATE, ScriptedServer.text(200, "{\"version\":4,\"n\":" + number + "}"));

        assertThat(run("state", "pull")).isZero();
        assertThat(shell.out()).isEqualTo("{\n  \"version\": 4,\n  \"n\": " + number + "\n}\n");
    }

    @Test
    void aChangeWhoseAnswerIsLostIsSentAgainWithItsKey() {
        StateChangeView done =
                new StateChangeView(2, List.of(new StateChangeView.ObjectChange("t.a", "t.b")), List.of());
        String route = "POST " + STATE + "/move";
        server.on(route, ScriptedServer.error(503, "Not now."), ScriptedServer.json(done));

        assertThat(run("state", "mv", "t.a", "t.b")).isZero();
        assertThat(shell.out()).isEqualTo("Moved t.a to t.b\n");
        assertThat(server.seen(route))
                .hasSize(2)
                .map(seen -> seen.header("Idempotency-key"))
                .containsOnly(server.seen(route).getFirst().header("Idempotency-key"))
                .doesNotContain("");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            state                     | needs a command after it
            state lst                 | Did you mean "list"?
            state rm                  | slipway state rm -help
            state pull -force         | state pull has no flag -force
            state push absent.tfstate | Cannot read the state file absent.tfstate: it does not exist
            """)
    void aMistakeIsNamedBeforeAnythingIsSent(String line, String message) {
        assertThat(run(line.split(" ", -1))).isOne();
        assertThat(shell.err()).contains(message);
    }

    private int run(String... arguments) {
        shell = new TestShell(directory).with("SLIPWAY_ADDR", server.address()).with("SLIPWAY_STACK", "web");
        return Main.execute(shell.shell(), List.of(arguments));
    }
}
